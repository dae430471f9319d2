#include "tiecast/openalex/client.hpp"

#include <curl/curl.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "tiecast/base/error.hpp"
#include "tiecast/base/limits.hpp"
#include "tiecast/base/scan.hpp"

namespace tiecast::openalex {
namespace {

/// OpenAlex advises this timeout. It counts silence, so that a slow line still gets its page.
constexpr long kSilentSeconds = 30;
constexpr std::int64_t kLongestWait = 120;
/// A page of 100 works with 100 authors each has about 10 MB.
constexpr std::size_t kAnswerBytes = std::size_t{256} << 20;

std::size_t append_to_body(char* bytes, std::size_t /*one*/, std::size_t count, void* target) {
  std::string& body = *static_cast<std::string*>(target);
  if (body.size() + count > kAnswerBytes) return 0;
  body.append(bytes, count);
  return count;
}

int stop_if_asked(void* stop, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return stop != nullptr && *static_cast<const std::atomic<bool>*>(stop) ? 1 : 0;
}

}  // namespace

Client::Client(Service service, const Context& context)
    : service_(std::move(service)), context_(context), curl_(curl_easy_init(), curl_easy_cleanup) {
  std::string& base = service_.base_url;
  while (base.ends_with('/')) base.pop_back();
  const bool secure = base.starts_with("https://");
  if ((!secure && !base.starts_with("http://")) || base.find_first_of("?#@ ") != base.npos) {
    throw UsageError(
        message("{} takes an address such as https://api.openalex.org, with no query or user.",
                option("base-url")));
  }
  if (std::ranges::any_of(service_.key, [](char c) { return is_blank(c) || !is_ascii(c); })) {
    throw UsageError("OPENALEX_API_KEY holds a space or another character that no key has.");
  }
  CURL* curl = curl_.get();
  if (curl == nullptr) throw std::bad_alloc();
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "tiecast/" TIECAST_VERSION);
  curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 5L);
  curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, secure ? "https" : "http,https");
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kSilentSeconds);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, kSilentSeconds);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 100L);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, append_to_body);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &body_);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, stop_if_asked);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, context.stop);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  if (const char* certificates = std::getenv("SSL_CERT_FILE"); certificates && *certificates) {
    curl_easy_setopt(curl, CURLOPT_CAINFO, certificates);
  }
  if (service_.key.empty()) return;
  // libcurl drops this on a redirect to another host, port or scheme.
  curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
  curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, service_.key.c_str());
}

void Client::wait_until(Clock::time_point time) const {
  for (context_.check_cancelled(); Clock::now() < time; context_.check_cancelled()) {
    std::this_thread::sleep_until(std::min(time, Clock::now() + std::chrono::milliseconds(50)));
  }
}

long Client::transfer(const std::string& path, std::string& fault) {
  wait_until(next_call_);
  next_call_ = Clock::now() + std::chrono::microseconds(static_cast<long>(1e6 / service_.rate));
  ++calls_;
  body_.clear();
  curl_easy_setopt(curl_.get(), CURLOPT_URL, (service_.base_url + path).c_str());
  const CURLcode code = curl_easy_perform(curl_.get());
  context_.check_cancelled();
  if (code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE) {
    throw InputError(
        fmt::format("the certificate of {} could not be verified. If you trust an authority "
                    "that this system lacks, name its file in SSL_CERT_FILE.",
                    service_.base_url));
  }
  long status = 0;
  if (code == CURLE_OK) curl_easy_getinfo(curl_.get(), CURLINFO_RESPONSE_CODE, &status);
  fault = curl_easy_strerror(code);
  if (const auto left = header("X-RateLimit-Remaining")) credits_left_ = left;
  return status;
}

std::optional<std::int64_t> Client::header(const char* name) const {
  curl_header* found = nullptr;
  if (curl_easy_header(curl_.get(), name, 0, CURLH_HEADER, -1, &found) != CURLHE_OK) return {};
  return parse_integer(found->value);
}

std::string Client::words_of(JsonValue error) const {
  std::string words(json_text(error["message"]));
  if (words.empty()) words = json_text(error["error"]);
  const std::string& key = service_.key;
  for (std::size_t at = 0; !key.empty() && (at = words.find(key, at)) != words.npos; ++at) {
    words.replace(at, key.size(), 1, '*');
  }
  return words.empty() ? "" : fmt::format(" It said: \"{}\"", words.substr(0, 500));
}

void Client::refuse_if_lasting(long status, JsonValue error) const {
  if (status == 401) {
    throw InputError(service_.key.empty()
                         ? "OpenAlex asks for a key. Put one into OPENALEX_API_KEY."
                         : "OpenAlex refused the key in OPENALEX_API_KEY. Correct or unset it.");
  }
  // A spent budget has the same "error" as going too fast.
  if (status == 429 && json_text(error["message"]).starts_with("Insufficient budget")) {
    const std::int64_t hours = header("Retry-After").value_or(0) / 3600 + 1;
    throw InputError(fmt::format(
        "today's budget at OpenAlex is spent. It is renewed at midnight UTC, within {}.{}",
        counted(std::clamp<std::int64_t>(hours, 1, 24), "hour"),
        service_.key.empty() ? " A free key in OPENALEX_API_KEY gives ten times as much." : ""));
  }
  if (status == 429 && json_text(error["error"]) == "Plan upgrade required") {
    throw InputError("OpenAlex answers this only on a paid plan." + words_of(error));
  }
  if (status >= 300 && status < 500 && status != 408 && status != 429) {
    throw InputError(
        fmt::format("OpenAlex refused the request with status {}.{}", status, words_of(error)));
  }
}

std::optional<JsonValue> Client::get(const std::string& path, simdjson::dom::parser& parser,
                                     FunctionRef<bool(JsonValue)> usable) {
  if (parser.allocate(parser.capacity(), limits::kNesting) != simdjson::SUCCESS) {
    throw std::bad_alloc();
  }
  for (int attempt = 1;; ++attempt) {
    std::string fault;
    const long status = transfer(path, fault);
    const JsonValue answer = parser.parse(body_);
    if (status == 200 && usable(answer)) return answer;
    if (status == 404) return {};
    refuse_if_lasting(status, answer);
    if (status == 200) fault = "its answer was damaged or incomplete";
    if (status > 200) fault = fmt::format("status {}", status);
    const std::int64_t seconds = header("Retry-After").value_or(1 << std::min(attempt - 1, 6));
    if (attempt == service_.tries || seconds > kLongestWait) {
      throw InputError(fmt::format("{} gave no usable answer in {} ({}).{}{}", service_.base_url,
                                   counted(attempt, "try", "tries"), fault, words_of(answer),
                                   status == 504 ? " A narrower request may help."
                                   : service_.key.empty() && (status == 429 || status == 503)
                                       ? " A free key in OPENALEX_API_KEY may help."
                                       : ""));
    }
    if (seconds > 2) context_.note(fmt::format("Trying again in {} s ({}).", seconds, fault));
    wait_until(Clock::now() + std::chrono::seconds(std::max<std::int64_t>(seconds, 0)));
  }
}

std::optional<JsonValue> Client::entity(const std::string& path, simdjson::dom::parser& parser) {
  return get(path, parser, [](JsonValue answer) { return answer["id"].is_string(); });
}

JsonValue Client::page(const std::string& path, simdjson::dom::parser& parser) {
  const std::optional<JsonValue> found = get(path, parser, [](JsonValue answer) {
    return answer["results"].is_array() && answer["meta"]["count"].is_uint64() &&
           json_scalar(answer["meta"]["timed_out"]) != "true";
  });
  if (found) return *found;
  throw InputError(message("{} has no such list (status 404). Check {}.", service_.base_url,
                           option("base-url")));
}

std::string percent_encoded(std::string_view text) {
  const std::unique_ptr<char, decltype(&curl_free)> encoded(
      curl_easy_escape(nullptr, std::string(text).c_str(), static_cast<int>(text.size())),
      curl_free);
  if (!encoded) throw std::bad_alloc();
  return encoded.get();
}

std::uint64_t count_of(JsonValue value) {
  std::uint64_t count = 0;
  return value.get(count) == simdjson::SUCCESS ? count : 0;
}

}  // namespace tiecast::openalex
