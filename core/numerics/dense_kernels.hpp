#pragma once

#include <cstddef>

namespace emden {

// The inner loops of QR and LU. Eigen is compiled for the oldest processor, since pagmo shares its
// types; these choose their instruction set at run time.

/// For each of `count` vectors u of `size` entries, `stride` apart:
/// along[k] = factor (v . u), and then u += along[k] v.
void reflect(const double* v, std::size_t size, double factor, double* vectors, std::size_t count,
             std::size_t stride, double* along);

/// For each of `count` rows of `size` entries, `stride` apart, after the pivot row: turns its first
/// entry into a multiplier, and takes that multiple of the pivot row from the rest. Returns how
/// many multipliers were not 0.
std::size_t eliminate_below(double* pivot_row, std::size_t size, std::size_t count,
                            std::size_t stride);

}  // namespace emden
