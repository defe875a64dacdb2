// to_global and its kin give null for another space.
// despite the doubt: another address space
/* cldelta
global = [1]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
[expect]
out = [421]
*/
int space_of(int *p) { return !!to_global(p) + 2 * !!to_local(p) + 4 * !!to_private(p); }
kernel void k(global int *out) {
  local int shared;
  int own;
  *out = space_of(out) + 10 * space_of(&shared) + 100 * space_of(&own);
}
