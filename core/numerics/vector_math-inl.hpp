// Highway's Exp and Log turn NaN and out-of-range arguments into plausible numbers; these do not.
// Included once for each instruction set, hence the toggled guard.
#if defined(EMDEN_VECTOR_MATH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef EMDEN_VECTOR_MATH_INL
#undef EMDEN_VECTOR_MATH_INL
#else
#define EMDEN_VECTOR_MATH_INL
#endif

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include <limits>

#include "core/numerics/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace emden::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, max_lanes>;
using Vector = hn::Vec<Tag>;

HWY_INLINE Vector all(double value) { return hn::Set(Tag(), value); }
HWY_INLINE Vector load(const double* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE void store(Vector value, double* to) { hn::StoreU(value, Tag(), to); }

HWY_INLINE Vector vector_exp(Vector v) {
  const Vector bounded = hn::Max(hn::Min(v, all(710)), all(-750));
  return hn::IfThenElse(hn::IsNaN(v), v, hn::Exp(Tag(), bounded));
}

HWY_INLINE Vector vector_log(Vector v) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  // The square root is NaN below 0 and infinite at infinity, as the logarithm is.
  const Vector edge = hn::IfThenElse(hn::Eq(v, all(0)), all(-infinity), hn::Sqrt(v));
  const auto ordinary = hn::And(hn::Gt(v, all(0)), hn::Lt(v, all(infinity)));
  return hn::IfThenElse(ordinary, hn::Log(Tag(), v), edge);
}

}  // namespace emden::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
