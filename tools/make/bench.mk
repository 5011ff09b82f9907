# `make bench [BASELINE=path] [ONLY='GROUP ...'] [SEED=number]`; `make bench ONLY=--help` says more.

.PHONY: bench
bench: all $(addprefix $(BUILD)/bin/,zeck-reference zeck-simulate zeck-timings)
	@PYTHONPATH=tools/python python3 -B tools/bench/bench.py --build '$(BUILD)' \
	    $(if $(BASELINE),--baseline '$(BASELINE)') $(if $(SEED),--seed '$(SEED)') $(ONLY)
