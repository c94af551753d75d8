#include "problems/language/instruction.hpp"

#include <cstdlib>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "problems/language/instruction.cpp"
#include <hwy/foreach_target.h>

#include "core/numerics/vector_math-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace emden::HWY_NAMESPACE {

HWY_INLINE Vector whole_power(Vector base, int exponent) {
  Vector result = all(1);
  for (unsigned bits = std::abs(exponent); bits != 0; bits >>= 1U) {
    if ((bits & 1U) != 0) result = hn::Mul(result, base);
    if (bits > 1) base = hn::Mul(base, base);
  }
  return exponent < 0 ? hn::Div(all(1), result) : result;
}

void execute_all(const Instruction* first, const Instruction* last) {
  for (; first != last; ++first) {
    const auto [op, exponent, size, result, left, right, from, to] = *first;
    const auto each = [count = size, out = result, a = left, b = right](auto function) HWY_ATTR {
      for (std::size_t i = 0; i < count; i += hn::Lanes(Tag()))
        store(function(load(a + i), load(b + i)), out + i);
    };
    // clang-format off
    switch (op) {
      case Op::add: each([](Vector a, Vector b) HWY_ATTR { return hn::Add(a, b); }); continue;
      case Op::subtract: each([](Vector a, Vector b) HWY_ATTR { return hn::Sub(a, b); }); continue;
      case Op::multiply: each([](Vector a, Vector b) HWY_ATTR { return hn::Mul(a, b); }); continue;
      case Op::divide: each([](Vector a, Vector b) HWY_ATTR { return hn::Div(a, b); }); continue;
      case Op::negate: each([](Vector a, Vector) HWY_ATTR { return hn::Neg(a); }); continue;
      case Op::abs: each([](Vector a, Vector) HWY_ATTR { return hn::Abs(a); }); continue;
      case Op::sqrt: each([](Vector a, Vector) HWY_ATTR { return hn::Sqrt(a); }); continue;
      case Op::exp: each([](Vector a, Vector) HWY_ATTR { return vector_exp(a); }); continue;
      case Op::log: each([](Vector a, Vector) HWY_ATTR { return vector_log(a); }); continue;
      // clang-format on
      case Op::probe:
        for (std::size_t i = 0; i < size; ++i) result[to[i]] = left[from[i]];
        continue;
      case Op::integral:
        for (std::size_t i = 0; i < size; ++i)
          result[i] = std::reduce(left + from[i], left + from[i + 1]);
        continue;
      default:
        break;
    }
    if (exponent != 0) {
      each([n = exponent](Vector a, Vector) HWY_ATTR { return whole_power(a, n); });
    } else {
      for (std::size_t i = 0; i < size; ++i) result[i] = compute(op, left[i], right[i]);
    }
  }
}

}  // namespace emden::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace emden {

HWY_EXPORT(execute_all);

void execute(std::span<const Instruction> instructions) {
  HWY_DYNAMIC_DISPATCH(execute_all)(instructions.data(), instructions.data() + instructions.size());
}

}  // namespace emden
#endif
