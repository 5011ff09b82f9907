/* What the files in this folder offer, under names that end in the instruction set's. */
#ifndef BUILDER_KERNEL_ISA_H
#define BUILDER_KERNEL_ISA_H

#include "builder/kernel.h"
#include "format/bit_rows.h"

#define JOIN_NAME(name, isa) name##_##isa
#define EXPAND_NAME(name, isa) JOIN_NAME(name, isa)
#define FOR_ISA(name) EXPAND_NAME(name, ISA)

uint64_t FOR_ISA(outcome_solve)(const struct layout *layout, const struct slab *slab);
bool FOR_ISA(outcome_pack)(const struct layout *layout, int level, uint32_t total, uint64_t count,
                           const uint8_t *block, void *stored);
void FOR_ISA(outcome_unpack)(const struct layout *layout, int level, uint32_t total, uint64_t count,
                             void *stored, uint8_t *block);

uint64_t FOR_ISA(depth_solve)(const struct layout *layout, const struct slab *slab);
bool FOR_ISA(depth_pack)(const struct layout *layout, int level, uint32_t total, uint64_t count,
                         const uint8_t *block, void *stored);
void FOR_ISA(depth_unpack)(const struct layout *layout, int level, uint32_t total, uint64_t count,
                           void *stored, uint8_t *block);

#endif
