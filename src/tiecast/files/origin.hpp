#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "tiecast/base/message.hpp"

namespace tiecast {

/// Where input comes from, and the place in it that a reader has reached. A copy outlives its
/// source.
class Origin {
 public:
  /// Words a position, as in "line 3". Empty stands for the input as a whole.
  using Wording = std::function<std::string(std::uint64_t)>;

  Origin() = default;
  Origin(std::string name, Wording wording)
      : name_(std::move(name)), wording_(std::move(wording)) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  /// The line, row or link that was given out last, from 1.
  [[nodiscard]] std::uint64_t position() const { return position_; }
  void move_to(std::uint64_t position) { position_ = position; }
  [[nodiscard]] std::string place(std::uint64_t position) const { return wording_(position); }
  /// How much text it has given, which bounds what it may declare.
  [[nodiscard]] std::uint64_t bytes_decoded() const { return decoded_; }

  /// Throws InputError with the name and the place.
  [[noreturn]] void fail(const Message& cause) const { fail_at(position_, cause); }
  [[noreturn]] void fail_at(std::uint64_t position, const Message& cause) const;

 protected:
  std::uint64_t position_ = 0;
  std::uint64_t decoded_ = 0;

 private:
  std::string name_;
  Wording wording_;
};

/// Counts from 1, as in "line 3" or "row 3".
Origin::Wording counted_as(std::string unit);

}  // namespace tiecast
