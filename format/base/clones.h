/* Compiles a function a second time, for processors that have an extension such as "avx2". The
 * choice is made as the program loads, which is before ThreadSanitizer is ready. */
#ifndef FORMAT_BASE_CLONES_H
#define FORMAT_BASE_CLONES_H

#include <stdint.h> /* for __GLIBC__ */

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define CLONED_FOR(extension) __attribute__((target_clones(extension, "default")))
#else
#define CLONED_FOR(extension)
#endif

#endif
