/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: conversion-overflow
kernel void k(global int *out) {
  float big = 3e9f;
  out[0] = big;
}
