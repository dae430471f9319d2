#pragma once

#include <memory>
#include <stdexcept>

#include "tiecast/base/message.hpp"

namespace tiecast {

/// Every message names the cause and, where there is one, what to do about it.
class Error : public std::runtime_error {
 public:
  /// what() spells options as the command line does.
  explicit Error(Message message)
      : std::runtime_error(message.text()),
        message_(std::make_shared<const Message>(std::move(message))) {}

  [[nodiscard]] const Message& message() const { return *message_; }

 private:
  // Shared, since copying an exception must not throw.
  std::shared_ptr<const Message> message_;
};

/// Input that cannot be used, or a file that cannot be read or written.
class InputError : public Error {
 public:
  using Error::Error;
};

/// A model that could not be fitted.
class FitError : public Error {
 public:
  using Error::Error;
};

/// A wrong call: an unknown method, an option out of range, options that exclude each other.
class UsageError : public Error {
 public:
  using Error::Error;
};

class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

}  // namespace tiecast
