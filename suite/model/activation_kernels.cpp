#include <numbers>

#include "suite/model/activation.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "suite/model/activation_kernels.cpp"
#include <hwy/foreach_target.h>

#include "suite/expr/vector_math-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace emden::HWY_NAMESPACE {

using Shape = Activation::Shape;

// Neurons are taken in blocks: first all their exponentials, which overlap in the processor,
// then each order's polynomial.
constexpr std::size_t block = 16;

struct Parts {
  HWY_ALIGN double value[block * most_lanes];  // or, for Morlet, the envelope's imaginary part
  HWY_ALIGN double envelope[block * most_lanes];
  HWY_ALIGN double u[block * most_lanes];
};

template <Shape shape>
HWY_INLINE void split(Vector s, Parts& parts, std::size_t at) {
  const Vector one = all(1);
  Vector value = one;
  Vector envelope = one;
  Vector u = s;
  if constexpr (shape == Shape::tanh || shape == Shape::sigmoid) {
    const Vector e = vector_exp(hn::Mul(all(shape == Shape::tanh ? -2 : -1), hn::Abs(s)));
    const Vector share = hn::Div(one, hn::Add(one, e));
    const Vector rest = hn::Mul(e, share);
    u = hn::CopySignToAbs(hn::Sub(share, rest), s);
    envelope = hn::Mul(hn::Mul(share, rest), all(shape == Shape::tanh ? 4 : 1));
    value = shape == Shape::tanh ? u : hn::IfThenElse(hn::Lt(s, all(0)), rest, share);
  } else if constexpr (shape == Shape::gudermannian) {
    const Vector e = vector_exp(hn::Neg(hn::Abs(s)));
    const Vector share = hn::Div(all(2), hn::MulAdd(e, e, one));
    u = hn::CopySign(hn::Sub(share, one), s);
    envelope = hn::Mul(e, share);
    value = hn::CopySign(hn::NegMulAdd(all(2), hn::Atan(Tag(), e), all(std::numbers::pi / 2)), s);
  } else {
    envelope = vector_exp(hn::Mul(hn::Mul(s, all(shape == Shape::gaussian ? -1 : -0.5)), s));
    // Past this the envelope is 0, and a larger u could only overflow the polynomial.
    u = hn::Max(hn::Min(s, all(40)), all(-40));
    if constexpr (shape == Shape::morlet) {
      const Vector phase = hn::Mul(u, all(morlet_frequency));
      value = hn::Mul(envelope, hn::Sin(Tag(), phase));
      envelope = hn::Mul(envelope, hn::Cos(Tag(), phase));
    }
  }
  store(value, parts.value + at);
  store(envelope, parts.envelope + at);
  store(u, parts.u + at);
}

template <class Argument>
HWY_INLINE void split_block(Shape shape, std::size_t count, Parts& parts, Argument argument) {
  const auto run = [&]<Shape fixed>() HWY_ATTR {
    for (std::size_t j = 0; j < count; ++j) split<fixed>(argument(j), parts, j * hn::Lanes(Tag()));
  };
  // clang-format off
  switch (shape) {
    case Shape::tanh: return run.template operator()<Shape::tanh>();
    case Shape::sigmoid: return run.template operator()<Shape::sigmoid>();
    case Shape::gudermannian: return run.template operator()<Shape::gudermannian>();
    case Shape::gaussian: return run.template operator()<Shape::gaussian>();
    case Shape::wavelet: return run.template operator()<Shape::wavelet>();
    case Shape::morlet: return run.template operator()<Shape::morlet>();
  }
  // clang-format on
}

HWY_INLINE Vector horner(const std::vector<double>& coefficients, Vector u) {
  Vector sum = all(coefficients[0]);
  for (std::size_t i = 1; i < coefficients.size(); ++i)
    sum = hn::MulAdd(sum, u, all(coefficients[i]));
  return sum;
}

// Hands derivative `order` of each vector in the block to `use`.
template <class Use>
HWY_INLINE void each_derivative(const Activation& activation, int order, const Parts& parts,
                                std::size_t count, Use use) {
  const std::size_t lanes = hn::Lanes(Tag());
  if (order < activation.first) {
    for (std::size_t j = 0; j < count; ++j) use(j, load(parts.value + j * lanes));
    return;
  }
  for (std::size_t j = 0; j < count; ++j) {
    const Vector u = load(parts.u + j * lanes);
    Vector f = hn::Mul(load(parts.envelope + j * lanes), horner(activation.real[order], u));
    if (activation.shape == Shape::morlet)
      f = hn::NegMulAdd(load(parts.value + j * lanes), horner(activation.imaginary[order], u), f);
    use(j, f);
  }
}

void table(const Activation& activation, const double* s, std::size_t size,
           const Derivatives& wanted) {
  const std::size_t lanes = hn::Lanes(Tag());
  Parts parts;
  for (std::size_t start = 0; start < size; start += block * lanes) {
    const std::size_t count = HWY_MIN(block, (size - start + lanes - 1) / lanes);
    split_block(activation.shape, count, parts,
                [&](std::size_t j) HWY_ATTR { return load(s + start + j * lanes); });
    for (int order = 0; order <= wanted.highest; ++order) {
      double* out = wanted.out[order];
      if (out == nullptr) continue;
      each_derivative(activation, order, parts, count,
                      [&](std::size_t j, Vector f) HWY_ATTR { store(f, out + start + j * lanes); });
    }
  }
}

void sum(const Activation& activation, const double* neurons, std::size_t width, const double* x,
         std::size_t size, const Derivatives& wanted) {
  Parts parts;
  double factors[most_derivative + 1][block];  // a w^k
  for (std::size_t first = 0; first < width; first += block) {
    const std::size_t count = HWY_MIN(block, width - first);
    const double* w = neurons + width + first;
    const double* b = w + width;
    for (std::size_t j = 0; j < count; ++j) {
      double factor = neurons[first + j];
      for (int order = 0; order <= wanted.highest; ++order, factor *= w[j])
        factors[order][j] = factor;
    }
    for (std::size_t i = 0; i < size; i += hn::Lanes(Tag())) {
      const Vector points = load(x + i);
      split_block(activation.shape, count, parts,
                  [&](std::size_t j) HWY_ATTR { return hn::MulAdd(all(w[j]), points, all(b[j])); });
      for (int order = 0; order <= wanted.highest; ++order) {
        double* out = wanted.out[order];
        if (out == nullptr) continue;
        Vector total = first == 0 ? all(0) : load(out + i);
        each_derivative(activation, order, parts, count, [&](std::size_t j, Vector f) HWY_ATTR {
          total = hn::MulAdd(all(factors[order][j]), f, total);
        });
        store(total, out + i);
      }
    }
  }
}

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace emden::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace emden {

HWY_EXPORT(table);
HWY_EXPORT(sum);
HWY_EXPORT(target_name);

void activation_table(const Activation& activation, std::span<const double> s,
                      const Derivatives& wanted) {
  HWY_DYNAMIC_DISPATCH(table)(activation, s.data(), s.size(), wanted);
}

void network_sum(const Activation& activation, std::span<const double> neurons,
                 std::span<const double> x, const Derivatives& wanted) {
  HWY_DYNAMIC_DISPATCH(sum)
  (activation, neurons.data(), neurons.size() / 3, x.data(), x.size(), wanted);
}

std::string simd_target() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace emden
#endif
