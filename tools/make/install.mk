# Installing and packaging.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
MAN_PAGES := $(patsubst docs/man/%.scd,$(BUILD)/man/%,$(wildcard docs/man/*.scd))
SCRIPT_VARIABLES = BUILD='$(BUILD)' VERSION=$(VERSION) SONAME=$(SONAME) \
    COMMANDS='$(if $(filter uninstall,$@),$(NAMES),$(notdir $(PROGRAMS)))' \
    PREFIX='$(PREFIX)' LIBDIR='$(LIBDIR)' DESTDIR='$(DESTDIR)'

.PHONY: install uninstall dist deb

$(BUILD)/man/%: docs/man/%.scd | $(SETUP)
	@mkdir -p $(@D)
	$(call step,format,$<)scdoc <$< >$@

install: all $(MAN_PAGES)
	$(call step,install,'$(DESTDIR)$(PREFIX)')$(SCRIPT_VARIABLES) tools/make/install.sh install

uninstall:
	$(call step,remove,'$(DESTDIR)$(PREFIX)')$(SCRIPT_VARIABLES) tools/make/install.sh uninstall

# The last commit, without any uncommitted change.
dist: | $(SETUP)
	@mkdir -p $(BUILD)
	git archive --prefix=zeck-$(VERSION)/ -o $(BUILD)/zeck-$(VERSION).tar.gz HEAD

deb: all $(MAN_PAGES)
	$(call step,pack)$(SCRIPT_VARIABLES) tools/make/deb.sh
