// Memory Ordering Rules: a downscale lets two work-groups write different values to one pixel.
// right: invalid data-race
/* cldelta
global = [4]
local = [1]
[args]
o = { width = 2, height = 1, order = "rgba", type = "unsigned_int8" }
*/
kernel void k(write_only image2d_t o) { write_imageui(o, (int2)(get_global_id(0) / 2, 0), (uint4)((uint)get_global_id(0))); }
