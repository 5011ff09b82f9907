VERSION := 1.0.0
BUILD ?= build
CFLAGS ?= -O3 -g1
PKG_CONFIG ?= pkg-config

# In `make setup GOAL`, whatever needs a package waits for it. So pkg-config is asked only in recipes.
SETUP := $(filter setup,$(MAKECMDGOALS))

# A step prints one short line, or its whole command under V=1, or nothing under make -s.
SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))
step = $(if $(filter 1,$(V)),,@$(if $(SILENT),,printf '%-8s%s\n' $(1) $(or $(2),$@) && ))

PACKAGES := libzstd zlib
# Only zeck-study edits lines.
$(BUILD)/obj/tools/study/%.o $(BUILD)/bin/zeck-study $(BUILD)/tests/% $(BUILD)/lint/%: \
    private PACKAGES += libedit
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla
ZECK_CPPFLAGS = -I. -Iformat/base -D_GNU_SOURCE -DZECK_VERSION='"$(VERSION)"' \
    $(shell $(PKG_CONFIG) --cflags $(PACKAGES))
ZECK_CFLAGS = -std=c11 -fPIC -fvisibility=hidden -pthread $(WARNINGS)
# A library outside the system's folders, such as conda's, must be found there at run time too.
RUN_PATH := -Wl,-rpath,
ZECK_LIBS = -Wl,--as-needed $(shell $(PKG_CONFIG) --libs $(PACKAGES)) -lm \
    $(patsubst -L%,$(RUN_PATH)%,$(shell $(PKG_CONFIG) --libs-only-L $(PACKAGES)))
COMPILE = $(CC) $(ZECK_CPPFLAGS) $(CPPFLAGS) $(ZECK_CFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out %/main.c,$(wildcard $(1:%=%/*.c))))

include tools/make/kernel.mk

CORE := $(KERNELS) $(call objects,format/* builder/plan builder/sweep builder/table \
    builder/command query query/command) $(BUILD)/obj/builder/kernel/kernel.o

COMMANDS := zeck-build zeck-query zeck-db zeck-study
FOLDER_zeck-build := builder/command
FOLDER_zeck-query := query/command
FOLDER_zeck-db := tools/db
FOLDER_zeck-study := tools/study
FOLDER_zeck-simulate := tests/simulate
PROGRAMS := $(foreach c,$(COMMANDS),$(if $(wildcard $(FOLDER_$(c))/main.c),$(BUILD)/bin/$(c)))

.DEFAULT_GOAL := all
.PHONY: all setup demo clean
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

all: $(PROGRAMS)

$(BUILD)/obj/%.o: %.c | $(SETUP)
	@mkdir -p $(@D)
	$(call step,compile,$<)$(COMPILE) -c $< -o $@

$(BUILD)/obj/core.a: $(CORE)
$(BUILD)/obj/tools.a: $(call objects,tools/db tools/study tools/study/*)
$(BUILD)/obj/%.a:
	$(call step,archive)$(RM) $@ && $(AR) qcs $@ $^

$(BUILD)/bin/zeck-reference: $(BUILD)/obj/tests/reference/main.o $(call objects,tests/reference)
	@mkdir -p $(@D)
	$(call step,link)$(LINK) $^ -o $@

# A command's own objects come first, as two commands may use one name.
$(BUILD)/bin/%: $(BUILD)/obj/$$(FOLDER_$$*)/main.o \
    $$(call objects,$$(FOLDER_$$*) $$(FOLDER_$$*)/*) $(BUILD)/obj/core.a
	@mkdir -p $(@D)
	$(call step,link)$(LINK) $^ $(ZECK_LIBS) -o $@

setup:
	@tools/make/setup.sh $(filter-out setup,$(MAKECMDGOALS))

demo: $(BUILD)/bin/zeck-build $(BUILD)/bin/zeck-query
	$(BUILD)/bin/zeck-build -d $(BUILD)/demo -g reversed --store depth 100
	$(BUILD)/bin/zeck-query -d $(BUILD)/demo -g reversed --header --moves 89+8+3

clean:
	$(RM) -r $(BUILD)

include $(addprefix tools/make/,library.mk install.mk test.mk lint.mk bench.mk)

-include $(shell find $(BUILD)/obj $(BUILD)/lint -name '*.d' 2>/dev/null)
