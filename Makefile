VERSION := 2.0.0
BUILD ?= build
CFLAGS ?= -O3 -g1
PKG_CONFIG ?= pkg-config
MPI_PACKAGE ?= mpi-c

# In `make setup GOAL`, whatever needs a package waits for it. So pkg-config is asked only in recipes.
SETUP := $(filter setup,$(MAKECMDGOALS))

# A step prints one short line, or its whole command under V=1, or nothing under make -s.
SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))
step = $(if $(filter 1,$(V)),,@$(if $(SILENT),,printf '%-8s%s\n' $(1) $(or $(2),$@) && ))

# needs.FOLDER: that folder, and every folder and library that it leads to in folders.txt.
PACKAGES := libzstd zlib libedit libmicrohttpd mpi
need = $(or $(filter $(PACKAGES) %/*,$(1)),$(needs.$(1:%/zeck.h=%)),$(error folders.txt uses $(1) before its line))
add_folder = $(eval FOLDERS += $(word 1,$(1)))$(eval needs.$(word 1,$(1)) := \
    $(sort format/base $(word 1,$(1)) $(foreach used,$(wordlist 2,99,$(1)),$(call need,$(used)))))
$(foreach line,$(shell sed '/^#/d; s/  */+/g' tools/make/folders.txt),$(call add_folder,$(subst +, ,$(line))))
needs.tests/unit := $(sort $(foreach folder,$(filter-out builder/generate builder/mpi tools/checker tools/example,$(FOLDERS)),$(needs.$(folder))))
needs.tests/reference := tests/reference

# These take the result of `needs`.
packages = $(if $(filter $(PACKAGES),$(2)),$(shell $(PKG_CONFIG) $(1) $(patsubst mpi,$(MPI_PACKAGE),$(filter $(PACKAGES),$(2)))))
sources = $(filter-out %/main.c,$(wildcard $(1:%=%/*.c)))
objects = $(if $(filter builder/kernel,$(1)),$(KERNELS) $(BUILD)/obj/builder/kernel/kernel.o) \
    $(if $(filter tools/serve,$(1)),$(PAGE_OBJECT)) \
    $(patsubst %.c,$(BUILD)/obj/%.o,$(call sources,$(filter-out builder/kernel,$(1))))
# A library outside the system's folders, such as conda's, must be found there at run time too.
RUN_PATH := -Wl,-rpath,
libraries = $(call packages,--libs,$(1)) -Wl,--as-needed -lm \
    $(patsubst -L%,$(RUN_PATH)%,$(call packages,--libs-only-L,$(1)))

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla
ZECK_CPPFLAGS = -I. -Iformat/base -D_GNU_SOURCE -DZECK_VERSION='"$(VERSION)"' \
    $(call packages,--cflags,$(needs.$(<D)) $(needs.$(patsubst %/,%,$(dir $(<D)))))
ZECK_CFLAGS = -std=c11 -fPIC -fvisibility=hidden -pthread $(WARNINGS)
COMPILE = $(CC) $(ZECK_CPPFLAGS) $(CPPFLAGS) $(ZECK_CFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)

include tools/make/kernel.mk tools/make/serve.mk

# Each command, and the folder of its main.c. Those of COMMANDS are built by default, and installed:
# zeck-build-mpi only if MPI is found, or is about to be installed for the tests.
MPI_FOUND := $(or $(and $(SETUP),$(filter test test-long test-slurm bench,$(MAKECMDGOALS))), \
    $(shell $(PKG_CONFIG) --exists $(MPI_PACKAGE) 2>/dev/null && echo yes))
COMMANDS := zeck-build=builder/command zeck-query=query/command zeck-db=tools/db zeck-study=tools/study \
    zeck-serve=tools/serve zeck-build-mpi=builder/mpi
TEST_COMMANDS := zeck-reference=tests/reference zeck-simulate=tests/simulate zeck-timings=tools/bench
folder_of = $(patsubst $(1)=%,%,$(filter $(1)=%,$(COMMANDS) $(TEST_COMMANDS)))
NAMES := $(foreach command,$(COMMANDS),$(word 1,$(subst =, ,$(command))))
PROGRAMS := $(addprefix $(BUILD)/bin/,$(if $(MPI_FOUND),$(NAMES),$(filter-out %-mpi,$(NAMES))))

.DEFAULT_GOAL := all
.PHONY: all setup demo clean
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

all: $(PROGRAMS)

$(BUILD)/obj/%.o: %.c | $(SETUP)
	@mkdir -p $(@D)
	$(call step,compile,$<)$(COMPILE) -c $< -o $@

$(BUILD)/bin/%: $(BUILD)/obj/$$(call folder_of,$$*)/main.o $$(call objects,$$(needs.$$(call folder_of,$$*)))
	@mkdir -p $(@D)
	$(call step,link)$(LINK) $^ $(call libraries,$(needs.$(call folder_of,$*))) -o $@

setup:
	@tools/make/setup.sh $(filter-out setup,$(MAKECMDGOALS))

demo: $(BUILD)/bin/zeck-build $(BUILD)/bin/zeck-query
	$(BUILD)/bin/zeck-build -d $(BUILD)/demo -g reversed --store depth 100
	$(BUILD)/bin/zeck-query -d $(BUILD)/demo -g reversed --header --moves 89+8+3

clean:
	$(RM) -r $(BUILD)

include $(addprefix tools/make/,library.mk install.mk test.mk lint.mk bench.mk)

-include $(shell find $(BUILD)/obj $(BUILD)/lint -name '*.d' 2>/dev/null)
