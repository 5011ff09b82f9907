# `make lint` checks every file, and `make build/lint/PATH.ok` checks one.

find_files = $(shell find $(wildcard builder format query tests tools) -name build -prune -o -name '$(1)' -print)
LINTED := $(call find_files,*.[ch]) $(call find_files,*.py) $(call find_files,*.sh) \
    $(call find_files,*.bash) $(call find_files,*.sbatch) .ci/run
LINT_FLAGS = $(ZECK_CPPFLAGS) -Iquery -DISA=portable $(ZECK_CFLAGS)

.PHONY: lint
lint: $(LINTED:%=$(BUILD)/lint/%.ok)
	$(call step,lint,layout)tests/lint/layout.py

# gcc finds some faults only when it optimises. For a test it just lists the headers.
$(BUILD)/lint/%.c.ok: %.c .clang-format .clang-tidy | $(SETUP)
	@mkdir -p $(@D)
	$(call step,lint,$<)clang-format --dry-run -Werror $< && \
	    $(CC) $(LINT_FLAGS) $(if $(filter tests/%,$<),-E,-Werror -O2 -S) $< -o /dev/null \
	    -MMD -MP -MT $@ -MF $@.d && \
	    clang-tidy --quiet $< -- $(LINT_FLAGS) -fno-caret-diagnostics
	@touch $@

$(BUILD)/lint/%.h.ok: %.h .clang-format | $(SETUP)
	$(call step,lint,$<)clang-format --dry-run -Werror $<
	@mkdir -p $(@D) && touch $@

$(BUILD)/lint/%.py.ok: %.py .flake8 | $(SETUP)
	$(call step,lint,$<)flake8 $< \
	    $(if $(filter tests/%,$<),,&& MYPYPATH=tools/python mypy --strict --cache-dir=$@.mypy $<)
	@mkdir -p $(@D) && touch $@

$(BUILD)/lint/%.ok: % $(wildcard tests/support/*.sh) | $(SETUP)
	$(call step,lint,$<)shellcheck --external-sources --source-path=SCRIPTDIR:. $<
	@mkdir -p $(@D) && touch $@
