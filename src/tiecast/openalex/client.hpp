#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "tiecast/base/context.hpp"
#include "tiecast/formats/json_values.hpp"
#include "tiecast/openalex/service.hpp"

namespace tiecast::openalex {

/// The only part of tiecast that calls out. It keeps to the rate and retries what may pass.
class Client {
 public:
  Client(Service service, const Context& context);

  /// The object at `path`, which lives as long as `parser`, or nothing if there is no such entity.
  /// An answer that is not `usable` is asked for again. Throws InputError.
  std::optional<JsonValue> get(const std::string& path, simdjson::dom::parser& parser,
                               FunctionRef<bool(JsonValue)> usable);
  /// One work, institution, source or author.
  std::optional<JsonValue> entity(const std::string& path, simdjson::dom::parser& parser);
  /// An envelope with "meta" and "results".
  JsonValue page(const std::string& path, simdjson::dom::parser& parser);

  /// As of the last answer that said.
  [[nodiscard]] std::optional<std::int64_t> credits_left() const { return credits_left_; }
  [[nodiscard]] std::uint64_t calls() const { return calls_; }

 private:
  using Clock = std::chrono::steady_clock;

  /// Fills the body, and returns the status: 0 where no whole answer came, with `fault` set.
  long transfer(const std::string& path, std::string& fault);
  [[nodiscard]] std::optional<std::int64_t> header(const char* name) const;
  /// Throws unless trying again may help.
  void refuse_if_lasting(long status, JsonValue error) const;
  [[nodiscard]] std::string words_of(JsonValue error) const;
  void wait_until(Clock::time_point time) const;

  Service service_;
  const Context& context_;
  std::unique_ptr<void, void (*)(void*)> curl_;
  std::string body_;
  Clock::time_point next_call_;
  std::optional<std::int64_t> credits_left_;
  std::uint64_t calls_ = 0;
};

/// For a value in a query.
std::string percent_encoded(std::string_view text);
/// 0 for anything but a count.
std::uint64_t count_of(JsonValue value);

}  // namespace tiecast::openalex
