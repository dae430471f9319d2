#include "tiecast/learn/columns.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tiecast/learn/columns_simd.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tiecast::columns::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, kPadding>;

void soft_log_of(std::span<float> column, float scale) {
  const Tag d;
  for (std::size_t i = 0; i < column.size(); i += hn::Lanes(d)) {
    const auto x = hn::MulAdd(hn::LoadU(d, &column[i]), hn::Set(d, 1 / scale), hn::Set(d, 1));
    hn::StoreU(hn::Log(d, x), d, &column[i]);
  }
}

void inverse_logit_of(std::span<float> column) {
  const Tag d;
  const auto one = hn::Set(d, 1);
  for (std::size_t i = 0; i < column.size(); i += hn::Lanes(d)) {
    const auto against = hn::Min(hn::Neg(hn::LoadU(d, &column[i])), hn::Set(d, 80));
    hn::StoreU(hn::Div(one, hn::Add(one, hn::Exp(d, against))), d, &column[i]);
  }
}

void add_scaled_to(std::span<float> column, const float* other, float factor) {
  const Tag d;
  for (std::size_t i = 0; i < column.size(); i += hn::Lanes(d)) {
    const auto sum =
        hn::MulAdd(hn::LoadU(d, other + i), hn::Set(d, factor), hn::LoadU(d, &column[i]));
    hn::StoreU(sum, d, &column[i]);
  }
}

void dots_of(const float* own, const float* vectors, std::span<const std::uint32_t> rows,
             float* column) {
  // Wider vectors would spend what they gain on the sum across their lanes.
  const hn::CappedTag<float, 8> d;
  for (const std::size_t row : rows) {
    auto sum = hn::Zero(d);
    for (std::size_t k = 0; k < kVectorWidth; k += hn::Lanes(d)) {
      sum = hn::MulAdd(hn::LoadU(d, own + k), hn::LoadU(d, vectors + row * kVectorWidth + k), sum);
    }
    *column++ = hn::GetLane(hn::SumOfLanes(d, sum));
  }
}

}  // namespace tiecast::columns::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tiecast::columns {

HWY_EXPORT(soft_log_of);
HWY_EXPORT(inverse_logit_of);
HWY_EXPORT(add_scaled_to);
HWY_EXPORT(dots_of);

void soft_log(std::span<float> column, float scale) {
  HWY_DYNAMIC_DISPATCH(soft_log_of)(column, scale);
}

void inverse_logit(std::span<float> column) {
  HWY_DYNAMIC_DISPATCH(inverse_logit_of)(column);
}

void add_scaled(std::span<float> column, const float* other, float factor) {
  HWY_DYNAMIC_DISPATCH(add_scaled_to)(column, other, factor);
}

void dots(const float* own, const float* vectors, std::span<const std::uint32_t> rows,
          float* column) {
  HWY_DYNAMIC_DISPATCH(dots_of)(own, vectors, rows, column);
}

}  // namespace tiecast::columns
#endif
