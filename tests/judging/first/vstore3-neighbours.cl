// Vector Data Load and Store: vstore3 writes three elements, so neighbours do not race and the last fits.
// right: valid
/* cldelta
global = [2]
[args]
out = { count = 6 }
in = { count = 6, range = [1, 1] }
[expect]
out = [3, 2, 1, 6, 5, 4]
*/
kernel void k(global short *out, global const short *in) { vstore3(vload3(get_global_id(0), in).zyx, get_global_id(0), out); }
