# libzeck, shared and static.

# Raise this when a program linked with the last release would no longer work.
SONAME := libzeck.so.1
LIBRARIES := $(BUILD)/lib/$(SONAME) $(BUILD)/lib/libzeck.a
OBJCOPY ?= objcopy

all: $(LIBRARIES)

# All names but those of zeck.h are made local, so that even the static library cannot clash with a
# name in the user's program.
$(BUILD)/obj/libzeck.o: $(call objects,$(needs.query))
	$(call step,link)$(CC) -r -nostdlib $^ -o $@ && $(OBJCOPY) --localize-hidden $@

$(BUILD)/lib/libzeck.a: $(BUILD)/obj/libzeck.o
	@mkdir -p $(@D)
	$(call step,archive)$(RM) $@ && $(AR) qcs $@ $^

$(BUILD)/lib/$(SONAME): $(BUILD)/obj/libzeck.o
	@mkdir -p $(@D)
	$(call step,link)$(LINK) -shared -Wl,-soname,$(SONAME),-z,defs $^ $(call libraries,$(needs.query)) -o $@
