#pragma once

#include <string>

#include "tiecast/base/aligned.hpp"
#include "tiecast/formats/records.hpp"

namespace tiecast {

/// Hands papers to a store in batches, which another thread adds while the reader goes on.
class PaperQueue {
 public:
  /// Nothing else may use the store until finish().
  PaperQueue(PaperStore& store, const Context& context)
      : store_(store), adding_(worker_count(context)) {}

  void add(const PaperRecord& paper);
  void finish();

 private:
  /// Papers packed end to end, with their text. The bytes only grow.
  struct alignas(kAlignment) Batch {
    std::string bytes;
    std::size_t size = 0;
  };

  void store_batch(const Batch& batch);

  PaperStore& store_;
  Batch filling_;
  Batch full_;
  SideTask adding_;
};

}  // namespace tiecast
