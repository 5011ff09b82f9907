/* What the files in this folder offer, under names that end in the instruction set's. */
#ifndef BUILDER_KERNEL_ISA_H
#define BUILDER_KERNEL_ISA_H

#include "builder/kernel/kernel.h"
#include "format/game/bit_rows.h"

#define JOIN_NAME(name, isa) name##_##isa
#define EXPAND_NAME(name, isa) JOIN_NAME(name, isa)
#define FOR_ISA(name) EXPAND_NAME(name, ISA)

#endif
