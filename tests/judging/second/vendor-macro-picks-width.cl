// C99 7.1.3: reserved macro names are the implementation's, and portable libraries test them.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
*/
#if defined(__NV_CL_C_VERSION) || defined(__NVPTX__)
#define WIDTH 32
#elif defined(__x86_64__) || defined(__SPIR__) || defined(__SPIRV__)
#define WIDTH 8
#else
#define WIDTH 1
#endif
kernel void k(global int *out) { out[0] = WIDTH; }
