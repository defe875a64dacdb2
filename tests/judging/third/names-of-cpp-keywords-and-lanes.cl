// Keywords: C++ keywords and lane names are ordinary identifiers in OpenCL C, and tags, members and labels have their own name spaces.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
new = 3
[expect]
out = [16]
*/
struct class { int this, xy, lo; int2 x; };
kernel void k(global int *out, int new) { struct class class = {new, 2, 4, (int2)(6, 7)}; int template = class.this; goto template; template: out[0] = template + class.xy + class.lo + class.x.hi; }
