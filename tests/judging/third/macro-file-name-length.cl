// Preprocessor Directives and Macros: the name in __FILE__ is the implementation's.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 2 }
*/
constant char name[] = __FILE__;
kernel void k(global int *out) { out[0] = sizeof name; out[1] = name[0]; }
