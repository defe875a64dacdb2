// Preprocessor: __has_builtin and __has_attribute answer for the device's compiler, not the reference's.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
*/
#ifndef __has_builtin
#define __has_builtin(x) 0
#endif
#ifndef __has_attribute
#define __has_attribute(x) 0
#endif
kernel void k(global int *out) { out[0] = 1 + 2 * __has_builtin(__builtin_elementwise_bitreverse) + 4 * __has_builtin(__builtin_ia32_pause) + 8 * __has_builtin(__nvvm_read_ptx_sreg_tid_x) + 16 * __has_attribute(target_clones); }
