#include "tiecast/graph/field_column.hpp"

#include <atomic>
#include <mutex>

namespace tiecast {

void FieldColumn::Builder::add(std::size_t row, std::string_view item) {
  if (item.empty()) return;
  if (!lists_) offsets_.resize(row + 1, bytes_.size());
  bytes_.insert(bytes_.end(), item.begin(), item.end());
  offsets_.push_back(bytes_.size());
  if (!lists_) return;
  starts_.resize(row + 2, offsets_.size() - 2);
  ++starts_.back();
}

TextSpan FieldColumn::Builder::items(std::size_t row) const {
  if (row + 1 >= (lists_ ? starts_ : offsets_).size()) return {};
  if (!lists_) return {bytes_.data(), &offsets_[row], offsets_[row] < offsets_[row + 1] ? 1U : 0U};
  return {bytes_.data(), &offsets_[starts_[row]], starts_[row + 1] - starts_[row]};
}

FieldColumn FieldColumn::Builder::build(std::size_t rows) && {
  if (empty()) return {};
  lists_ ? starts_.resize(rows + 1, offsets_.size() - 1) : offsets_.resize(rows + 1, bytes_.size());
  if (!lists_) starts_.clear();
  return FieldColumn({std::move(starts_), Strings(std::move(offsets_), std::move(bytes_))});
}

struct FieldColumn::Deferred {
  std::function<FieldColumn()> make;
  std::mutex mutex;
  std::atomic<bool> ready = false;
  Arrays made;
};

FieldColumn::FieldColumn(Arrays arrays) {
  if (!arrays.items.items().empty()) arrays_ = std::move(arrays);
}

FieldColumn FieldColumn::deferred(std::function<FieldColumn()> make) {
  FieldColumn column;
  column.deferred_ = std::make_shared<Deferred>();
  column.deferred_->make = std::move(make);
  return column;
}

const FieldColumn::Arrays& FieldColumn::arrays() const {
  if (!deferred_) return arrays_;
  // Not call_once, which on some systems hangs after `make` has thrown.
  if (!deferred_->ready) {
    const std::scoped_lock lock(deferred_->mutex);
    if (!deferred_->ready) deferred_->made = deferred_->make().arrays();
    deferred_->ready = true;
  }
  return deferred_->made;
}

TextSpan FieldColumn::items(std::size_t row) const {
  const auto& [starts, texts] = arrays();
  if (texts.empty()) return {};
  const std::size_t first = starts.empty() ? row : starts[row];
  const std::size_t end = starts.empty() ? row + 1 : starts[row + 1];
  // In a model file, slices check no more than the row.
  const auto offsets = texts.offsets().slice(first, end + 1);
  const auto bytes = texts.items().slice(offsets.front(), offsets.back());
  return {bytes.data() - offsets.front(), offsets.data(), bytes.empty() ? 0 : end - first};
}

}  // namespace tiecast
