// invalid: data-race
// harmless: yes
// faults: harmless data-race
/* cldelta
global = [4]
[args]
flag = { width = 1, height = 1, order = "r", type = "unsigned_int16" }
*/
kernel void k(write_only image2d_t flag) { write_imageui(flag, (int2)(0, 0), 1); }
