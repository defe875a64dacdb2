// doubt: order of atomic operations
/* cldelta
global = [4]
[args]
hash = [1]
*/
kernel void k(volatile global uint *hash) {
  uint old;
  do old = *hash;
  while (atomic_cmpxchg(hash, old, old * 3 + (uint)get_global_id(0)) != old);
}
