/* cldelta
global = [512]

[args]
wide = { count = 512, fill = 0 }
narrow = { count = 512, fill = 0 }
*/
// Random data would hardly ever take the branch.
kernel void k(global uint *wide, global uint *narrow) {
  size_t id = get_global_id(0);
  if (wide[id] == 0x12345678u) narrow[id]++;
}
