// Memory Model: a plain read, volatile or not, races with another work-item's atomic write.
// right: invalid data-race
/* cldelta
global = [2]
local = [1]
options = "-cl-std=CL3.0"
[args]
a = [1]
*/
kernel void k(volatile global uint *a) {
  for (int t = 0; t < 8; t++) { uint old = *a; if (atomic_cmpxchg(a, old, old * 3) == old) break; }
}
