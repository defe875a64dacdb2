/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// gives: global int *out
// gives: out[0] = 7
// keeps: out[0] =
typedef int word;
enum { seven = 7 };
kernel void k(global word *out) { out[0] = seven; }
