# `make bench [AGAINST=commit] [BASELINE=path] [ONLY='GROUP ...'] [SEED=number]`.
# `make bench ONLY=--help` says more.

.PHONY: bench bench-programs

bench-programs: all $(addprefix $(BUILD)/bin/,zeck-reference zeck-simulate zeck-timings zeck-client)

# It has no run path, so that LD_LIBRARY_PATH can give it any commit's libzeck.
$(BUILD)/bin/zeck-client: $(BUILD)/obj/tools/bench/client/main.o $(BUILD)/lib/$(SONAME)
	@mkdir -p $(@D)
	$(call step,link)$(LINK) $^ -o $@

# bench_with BUILD
bench_with = python3 -B tools/bench/bench.py --build '$(1)' $(if $(SEED),--seed '$(SEED)') \
    $(if $(BASELINE),--baseline '$(BASELINE)') $(ONLY)

ifndef AGAINST
bench: bench-programs
	@$(call bench_with,$(BUILD))
else
# Make cannot tell which compiler an object came from, so each choice has a folder for both sides.
quoted = '$(subst ','\'',$(1))'
COMPILER := $(foreach v,CC CPPFLAGS CFLAGS LDFLAGS,$(v)=$(call quoted,$($(v))))
SIDES := $(BUILD)/against/$(firstword $(shell echo $(COMPILER) | cksum))
COMMIT = $(or $(shell git rev-parse --verify --quiet $(call quoted,$(AGAINST)^{commit})),\
    $(error AGAINST=$(AGAINST) is no commit of this repository))

# tar gives each file the commit's time, so a second run compiles nothing.
bench: | $(SETUP)
	@mkdir -p $(SIDES)/$(COMMIT)
	@git archive $(COMMIT) | tar -xC $(SIDES)/$(COMMIT)
	@$(MAKE) --no-print-directory -C $(SIDES)/$(COMMIT) $(COMPILER) BUILD=build AGAINST= all
	@$(MAKE) --no-print-directory $(COMPILER) BUILD=$(SIDES)/ours bench-programs
	@$(call bench_with,$(SIDES)/ours) --against $(SIDES)/$(COMMIT)
endif
