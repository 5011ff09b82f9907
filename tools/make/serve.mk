# zeck-serve's page, which is compiled in, and `make explore [PORT=number]`.

PAGE := $(wildcard tools/serve/page/*)
PAGE_OBJECT := $(BUILD)/obj/generated/page_files.o
PORT ?= 8080

$(BUILD)/generated/page_files.c: tools/serve/embed.sh $(PAGE)
	@mkdir -p $(@D)
	$(call step,write)$< >$@

$(PAGE_OBJECT): $(BUILD)/generated/page_files.c | $(SETUP)
	@mkdir -p $(@D)
	$(call step,compile,$<)$(COMPILE) -c $< -o $@

.PHONY: explore
explore: $(BUILD)/bin/zeck-build $(BUILD)/bin/zeck-serve
	@for game in reversed classic accelerated quilt; do \
	    $(BUILD)/bin/zeck-build -d $(BUILD)/explore -g $$game --store depth --quiet \
	        1..$$([ $$game = quilt ] && echo 50 || echo 100) >/dev/null || exit; \
	done
	@echo 'Open this address in a browser. Ctrl-C stops the server.'
	@$(BUILD)/bin/zeck-serve -d $(BUILD)/explore --port $(PORT)

# Only Debian's own node looks for Debian's modules by itself.
lint: $(BUILD)/lint/tools/serve/page.ok
$(BUILD)/lint/tools/serve/page.ok: $(PAGE) tools/serve/.eslintrc.json tools/serve/tsconfig.json | $(SETUP)
	$(call step,lint,tools/serve/page)NODE_PATH=/usr/share/nodejs eslint tools/serve/page && \
	    tsc --checkJs --project tools/serve
	@mkdir -p $(@D) && touch $@
