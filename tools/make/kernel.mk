# The kernels are compiled once for each instruction set, and one is picked at run time.
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null || uname -m)
ISAS := portable $(if $(filter x86_64%,$(MACHINE)),avx2 avx512)
ISA_FLAGS_avx2 := -mavx2 -mbmi -mbmi2
ISA_FLAGS_avx512 := $(ISA_FLAGS_avx2) -mavx512bw -mavx512dq -mavx512vl -mprefer-vector-width=512
KERNELS := $(foreach isa,$(ISAS),\
    $(patsubst builder/kernel/%.c,$(BUILD)/obj/kernel-$(isa)/%.o,$(filter-out %/kernel.c,$(wildcard builder/kernel/*.c))))

define kernel_rule
$(BUILD)/obj/kernel-$(1)/%.o: builder/kernel/%.c | $(SETUP)
	@mkdir -p $$(@D)
	$$(call step,compile,'$$< for $(1)')$$(COMPILE) $$(ISA_FLAGS_$(1)) -DISA=$(1) -c $$< -o $$@
endef
$(foreach isa,$(ISAS),$(eval $(call kernel_rule,$(isa))))

SOLVERS := $(filter %/solve.o,$(KERNELS)) $(BUILD)/lint/builder/kernel/solve.c.ok
$(SOLVERS): $(BUILD)/generated/specializations.h
# The row loops hold a word for each step, which gcc would gather and scatter at half the speed.
$(SOLVERS): private ZECK_CFLAGS += -I$(BUILD) -fno-tree-vectorize

# The generator runs on the machine that builds, which need not be the one that CC compiles for.
HOST_CC ?= $(if $(filter $(shell uname -m)%,$(MACHINE)),$(CC),cc)
$(BUILD)/generated/specializations.h: builder/generate/specializations.c format/game/game.c \
    format/game/shape.c format/game/game.h format/game/shape.h | $(SETUP)
	@mkdir -p $(@D)
	$(call step,write)$(HOST_CC) -std=c11 -I. -Iformat/base $(filter %.c,$^) -o $(@:.h=) && $(@:.h=) >$@
