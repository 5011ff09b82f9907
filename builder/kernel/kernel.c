#include "builder/kernel/kernel.h"

#include <string.h>

#include "format/base/error.h"

extern const struct kernel_set kernels_portable, kernels_avx2, kernels_avx512;

#ifdef __x86_64__
/* These match ISA_FLAGS in tools/make/kernel.mk. */
static bool runs_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
}

static bool runs_avx512(void) {
    return runs_avx2() && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
}
#endif

zeck_status kernel_choose(const char *name, const struct kernel_set **set, zeck_error *error) {
    const struct {
        const char *name;
        const struct kernel_set *set;
        bool runs;
    } widest_first[] = {
#ifdef __x86_64__
        {"avx512", &kernels_avx512, runs_avx512()},
        {"avx2", &kernels_avx2, runs_avx2()},
#endif
        {"portable", &kernels_portable, true},
    };
    for (size_t i = 0; i < sizeof widest_first / sizeof *widest_first; i++) {
        *set = widest_first[i].set;
        if (widest_first[i].runs && (!name || strcmp(name, widest_first[i].name) == 0))
            return ZECK_OK;
    }
    return FAIL(error, ZECK_BAD_INPUT,
                "there are no '%.80s' kernels, or this processor does not run them; --simd takes "
                "portable, avx2 or avx512",
                name);
}
