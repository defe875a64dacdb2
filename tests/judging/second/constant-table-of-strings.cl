// Constant Address Space: program-scope tables may point into string literals and other constants.
// right: valid
/* cldelta
global = [3]
[args]
out = { count = 3 }
[expect]
out = [98, 0, 121]
*/
constant char tail[4] = "wxyz";
constant struct { constant char *s; int at; } rows[] = { { "abc", 1 }, { "d" "e", 2 }, { tail + 3, -1 } };
kernel void k(global int *out) { out[get_global_id(0)] = rows[get_global_id(0)].s[rows[get_global_id(0)].at]; }
