/* cldelta
global = [1]
[args]
out = { count = 6 }
[expect]
out = [9, 2, 1, 4, 1, 3]
*/
struct node { int value; struct node *next; };
kernel void k(global int *out) {
  int a[3] = {1, 2, 3}, *p = a, **q = &p;
  (*q)[0] = 9;
  out[0] = a[0];
  out[1] = &a[2] - p;
  out[2] = p < a + 3;
  struct node last = {4, 0}, first = {3, &last};
  out[3] = first.next->value;
  out[4] = !first.next->next;
  out[5] = ((struct node *)&first.value)->value;
}
