// 32-bit atomics: slots depend on the order, but each distinct key is inserted exactly once.
// right: valid
/* cldelta
global = [6]
local = [3]
[args]
table = { count = 4 }
n = [0]
keys = [4, 8, 4, 12, 8, 16]
[expect]
table = { values = [4, 8, 12, 16], unordered = true }
n = [4]
*/
kernel void k(global uint *table, global uint *n, global const uint *keys) {
  uint key = keys[get_global_id(0)];
  for (uint i = 0; i < 4; i++) {
    uint was = atomic_cmpxchg(&table[(key + i) & 3], 0, key);
    if (was == 0) atomic_inc(n);
    if (was == 0 || was == key) break;
  }
}
