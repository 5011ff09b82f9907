# A test is a libcheck program NAME.c, or an executable script NAME.sh or NAME.py.
# `make test TESTS='build/tests/unit/index tests/cli/query_usage.sh'` runs only those.

tests_in = $(patsubst %.c,$(BUILD)/%,$(wildcard $(foreach d,$(1),$(d)/*.sh $(d)/*.py $(d)/*.c)))
TESTS := $(call tests_in,tests/cli tests/python tests/unit)
LONG_TESTS := $(call tests_in,tests/long)
RUN_TESTS = PATH="$(abspath $(BUILD))/bin:$$PATH" ZECK_BUILD="$(abspath $(BUILD))" \
    tests/support/run.sh

.PHONY: test test-long test-slurm test-fresh test-sanitized test-threads fuzz

# A unit test is linked with every object, which also shows that no two of them define one name.
$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(BUILD)/obj/tests/support/main.o \
    $(call objects,tests/support tests/reference $(needs.tests/unit))
	@mkdir -p $(@D)
	$(call step,link)$(LINK) $^ $(call libraries,$(needs.tests/unit)) $(shell $(PKG_CONFIG) --libs check) -o $@

test: all $(BUILD)/bin/zeck-reference $(MAN_PAGES) $(TESTS)
	@$(RUN_TESTS) $(TESTS)

test-long: all $(BUILD)/bin/zeck-reference $(LONG_TESTS)
	@$(RUN_TESTS) $(LONG_TESTS)

# These two need root. Each script says what else it needs.
test-slurm: all
	@$(RUN_TESTS) tests/system/slurm.sh

test-fresh: all
	@$(RUN_TESTS) tests/system/fresh.sh

# A sanitizer's usual exit code, 1, would pass for "the answer is no".
# At -O2, the sanitized kernels would take ten times as long to compile.
test-sanitized: | $(SETUP)
	ZECK_SANITIZED=1 CK_TIMEOUT_MULTIPLIER=10 ASAN_OPTIONS=exitcode=99:allocator_may_return_null=1 \
	    UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 $(MAKE) test BUILD=$(BUILD)/sanitized \
	    CFLAGS='-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all'

THREAD_TESTS := $(patsubst %.c,$(BUILD)/threads/%,$(wildcard tests/unit/*threads.c))
test-threads: | $(SETUP)
	$(MAKE) BUILD=$(BUILD)/threads CFLAGS='-O1 -g1 -fsanitize=thread' $(THREAD_TESTS)
	@CK_TIMEOUT_MULTIPLIER=10 TSAN_OPTIONS=halt_on_error=1 $(RUN_TESTS) $(THREAD_TESTS)

# `make fuzz` runs each target in tests/fuzz, and `make fuzz-NAME` one. They need clang and its
# libclang-rt-dev. What a target has learnt is kept in $(BUILD)/fuzz for the next run.
FUZZ_SECONDS ?= 600
fuzz: $(patsubst tests/fuzz/%.c,fuzz-%,$(wildcard tests/fuzz/*.c))

# A target is built from the folders whose headers it includes.
fuzzed = $(sort $(foreach folder,$(shell sed -n 's|^.include "\(.*\)/.*|\1|p' $(1)),$(needs.$(folder))))
fuzz-%: tests/fuzz/%.c | $(SETUP)
	@mkdir -p $(BUILD)/fuzz/$*.corpus
	clang $(ZECK_CPPFLAGS) $(call packages,--cflags,$(call fuzzed,$<)) -O2 -g \
	    -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
	    $< $(call sources,$(call fuzzed,$<)) $(call libraries,$(call fuzzed,$<)) -o $(BUILD)/fuzz/$*
	$(BUILD)/fuzz/$* -max_total_time=$(FUZZ_SECONDS) $(addprefix -dict=,$(wildcard $(<:.c=.dict))) \
	    -artifact_prefix=$(BUILD)/fuzz/$*- $(BUILD)/fuzz/$*.corpus
