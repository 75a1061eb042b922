// The benchmarks of this folder as loops for OpenMP: loops NAME ARGUMENT [ARGUMENT]
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void mandelbrot(long side, long limit) {
  long total = 0;
#pragma omp parallel for reduction(+ : total) schedule(dynamic)
  for (long row = 0; row < side; row++)
    for (long column = 0; column < side; column++) {
      double cx = 3.0 * column / side - 2, cy = 3.0 * row / side - 1.5, x = 0, y = 0;
      long n = 0;
      for (; n != limit && !(x * x + y * y > 4); n++) {
        double next = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next;
      }
      total += n;
    }
  printf("%ld\n", total);
}

static void matrix_product(long n) {
  double *a = malloc(8 * n * n), *b = malloc(8 * n * n), *c = malloc(8 * n * n), sum = 0, most = -INFINITY;
  for (long i = 0; i < n * n; i++) a[i] = i % 7, b[i] = 3 - a[i];
#pragma omp parallel for
  for (long row = 0; row < n; row++)
    for (long column = 0; column < n; column++) {
      double total = 0;
      for (long k = 0; k < n; k++) total += a[row * n + k] * b[k * n + column];
      c[row * n + column] = total;
    }
  for (long i = 0; i < n * n; i++) sum += c[i], most = c[i] > most ? c[i] : most;
  printf("(%.1f,%.1f,%.1f,%.1f)\n", c[0], c[n * n - 1], sum, most);
}

static void stencil(long side, long steps) {
  double *plate = malloc(8 * side * side), *next = malloc(8 * side * side);
  for (long i = 0; i < side * side; i++) plate[i] = next[i] = i % 101;
  while (steps--) {
#pragma omp parallel for
    for (long row = 1; row < side - 1; row++)
      for (long i = row * side + 1; i < (row + 1) * side - 1; i++)
        next[i] = 0.25 * (plate[i - side] + plate[i - 1] + plate[i + 1] + plate[i + side]);
    double *old = plate;
    plate = next, next = old;
  }
  printf("%ld\n", (long)(1e6 * plate[side * side / 3]));
}

static void dot_product(long n, long rounds) {
  double *xs = malloc(8 * n), *ys = malloc(8 * (n + rounds)), total = 0;
#pragma omp parallel for
  for (long i = 0; i < n + rounds; i++) {
    if (i < n) xs[i] = i % 7;
    ys[i] = i % 11;
  }
  for (long shift = 0; shift < rounds; shift++) {
#pragma omp parallel for simd reduction(+ : total)
    for (long i = 0; i < n; i++) total += xs[i] * ys[i + shift];
  }
  printf("%ld\n", (long)total);
}

static void scan(long n, long rounds) {
  unsigned long *xs = malloc(8 * n), *sums = malloc(8 * n), totals[1024];
  for (long i = 0; i < n; i++) xs[i] = i % 7;
  while (rounds--) {
#pragma omp parallel
    {
      long thread = omp_get_thread_num(), threads = omp_get_num_threads();
      long from = n * thread / threads, to = n * (thread + 1) / threads;
      unsigned long total = 0;
      for (long i = from; i < to; i++) total += xs[i];
      totals[thread] = total;
#pragma omp barrier
      total = 0;
      for (long earlier = 0; earlier < thread; earlier++) total += totals[earlier];
      for (long i = from; i < to; i++) sums[i] = total += xs[i];
    }
    unsigned long *old = xs;
    xs = sums, sums = old;
  }
  printf("%ld\n", (long)xs[n - 1]);
}

int main(int count, char **words) {
  if (count < 3) return 2;
  long first = atol(words[2]), second = count > 3 ? atol(words[3]) : 0;
  if (!strcmp(words[1], "mandelbrot")) mandelbrot(first, second);
  if (!strcmp(words[1], "matrix-product")) matrix_product(first);
  if (!strcmp(words[1], "stencil")) stencil(first, second);
  if (!strcmp(words[1], "dot-product")) dot_product(first, second);
  if (!strcmp(words[1], "scan")) scan(first, second);
}
