/* The room that a kernel's buffer takes.
 *
 * All buffers lie in one mapping, where AddressSanitizer would see no overrun. So a build for it
 * leaves a poisoned gap after each, which starts exactly where KERNEL_OVERRUN ends. */
#ifndef BUILDER_PLAN_BUFFER_H
#define BUILDER_PLAN_BUFFER_H

#include "builder/kernel/kernel.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
enum { BUFFER_LEAD = KERNEL_OVERRUN, BUFFER_GAP = 256 };
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes) ((void)(start), (void)(bytes))
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes) ((void)(start), (void)(bytes))
enum { BUFFER_LEAD = 0, BUFFER_GAP = 0 };
#endif

/* In whole cache lines. The buffer starts BUFFER_LEAD into its room. */
static inline uint64_t buffer_room(uint64_t bytes) {
    return BUFFER_LEAD + (bytes + KERNEL_OVERRUN + 63) / 64 * 64 + BUFFER_GAP;
}

/* Allows access to so many bytes and their overrun, and forbids it just beyond. */
static inline uint8_t *buffer_fence(uint8_t *buffer, uint64_t bytes) {
    ASAN_UNPOISON_MEMORY_REGION(buffer - BUFFER_LEAD, BUFFER_LEAD + bytes + KERNEL_OVERRUN);
    ASAN_POISON_MEMORY_REGION(buffer + bytes + KERNEL_OVERRUN, BUFFER_GAP);
    return buffer;
}

#endif
