/* cldelta
version = 1
global = [1]
*/
// The bug: The compiler crashes on `pown` of a `double`.
// Room for doubt: Rusticl has doubles only with `RUSTICL_FEATURES=fp64`.
kernel void k(void) {
  int x;
  x = pown(0.0, 0);
}
