// Any web page that the user visits can send requests to this port, and any other user of the
// machine can. The token in the path keeps both out. It is no cookie, because a browser would send
// that to every other port of the machine too.

#include "app/server.hpp"

#include <httplib.h>
#include <sys/random.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "app/limits.hpp"
#include "tiecast/base/error.hpp"
#include "tiecast/base/limits.hpp"
#include "tiecast/base/scan.hpp"

// Defined by cmake/embed.cmake. Null for a name that the folder lacks.
namespace tiecast::app::assets {
const char* file(std::string_view name);
}
namespace tiecast::report::assets {
const char* file(std::string_view name);
}

namespace tiecast::app {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* kLoopback = "127.0.0.1";

std::string random_token() {
  std::array<std::uint64_t, 2> bits{};
  if (::getentropy(bits.data(), sizeof bits) != 0)
    throw InputError("the system gives no random bytes.");
  return fmt::format("{:016x}{:016x}", bits[0], bits[1]);
}

/// It takes as long wherever the two differ.
bool starts_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) return false;
  unsigned difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= text[i] ^ secret[i];
  return difference == 0;
}

// A provider spares the body a copy, and the library's compression, which loopback does not need.
void send_reply(const Reply& reply, Response& response) {
  response.status = reply.status;
  response.set_content_provider(
      reply.body->size(), reply.type,
      [body = reply.body](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        const std::string_view part = std::string_view(*body).substr(offset, length);
        return sink.write(part.data(), part.size());
      });
}

Reply asset(std::string_view name) {
  constexpr std::pair<std::string_view, const char*> kTypes[] = {
      {".html", "text/html; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".svg", "image/svg+xml"}};
  const char* content = assets::file(name);
  if (content == nullptr) content = report::assets::file(name);
  for (const auto& [ending, type] : kTypes) {
    if (content != nullptr && name.ends_with(ending)) return Reply::bytes(content, type);
  }
  return Reply::refusal(404, "There is nothing at this address.");
}

std::uintmax_t announced_bytes(const Request& request) {
  const std::string length = request.get_header_value("Content-Length");
  return length.empty() ? 0 : static_cast<std::uintmax_t>(parse_integer(length).value_or(-1));
}

}  // namespace

class Server::Routes {
 public:
  Routes(Session& session, int wanted_port) : session_(session) {
    configure();
    port = wanted_port == 0                             ? http_.bind_to_any_port(kLoopback)
           : http_.bind_to_port(kLoopback, wanted_port) ? wanted_port
                                                        : -1;
    if (port < 0) {
      throw InputError(message("cannot listen on port {}, which may be in use. Leave {} out.",
                               wanted_port, option("port")));
    }
    // The library asks for a queue of five, and a browser opens six connections at once.
    ::listen(socket_, SOMAXCONN);
    listener_ = std::thread([this] { http_.listen_after_bind(); });
    // Until it runs, it would not hear stop().
    while (!http_.is_running()) std::this_thread::yield();
  }
  Routes(const Routes&) = delete;
  Routes& operator=(const Routes&) = delete;
  ~Routes() {
    http_.stop();
    listener_.join();
  }

  const std::string root = '/' + random_token() + '/';
  int port = 0;
  std::atomic<bool> quitting = false;

 private:
  void configure() {
    http_.new_task_queue = [] { return new httplib::ThreadPool(kMostJobs); };
    // The default would let another process share the port.
    http_.set_socket_options([this](int socket) {
      const int yes = 1;
      ::setsockopt(socket_ = socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    http_.set_tcp_nodelay(true);
    // The unread body of a refused request must never be taken for the next request.
    http_.set_keep_alive_max_count(1);
    http_.set_default_headers(
        {{"Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
          "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
          "require-trusted-types-for 'script'"},
         {"X-Content-Type-Options", "nosniff"},
         {"Referrer-Policy", "same-origin"},
         {"Cross-Origin-Resource-Policy", "same-origin"},
         {"Cache-Control", "no-store"}});
    http_.set_pre_routing_handler([this](const Request& request, Response& response) {
      // Every reply is sent whole.
      const_cast<Request&>(request).ranges.clear();
      const std::optional<Reply> reply = before_body(request);
      if (!reply) return httplib::Server::HandlerResponse::Unhandled;
      send_reply(*reply, response);
      return httplib::Server::HandlerResponse::Handled;
    });
    http_.Post(root + "[a-z]+", [this](const Request& request, Response& response,
                                       const httplib::ContentReader& reader) {
      const Session::Body body = [&](const auto& receive) {
        return reader([&](const char* bytes, std::size_t size) { return receive({bytes, size}); });
      };
      send_reply(post(request, body), response);
    });
  }

  [[nodiscard]] bool is_own(const Request& request) const {
    const std::string host = request.get_header_value("Host");
    return request.get_header_value_count("Host") == 1 &&
           (host == fmt::format("{}:{}", kLoopback, port) ||
            host == fmt::format("localhost:{}", port)) &&
           (!request.has_header("Origin") ||
            request.get_header_value("Origin") == "http://" + host);
  }

  /// The guards, and all that has no body. Nothing where the body is to be read.
  std::optional<Reply> before_body(const Request& request) {
    if (!is_own(request)) return Reply::refusal(403, "The app answers only its own pages.");
    if (!starts_with_secret(request.path, root))
      return Reply::refusal(403,
                            "Open the whole address that tiecast app printed when it started.");
    const std::string name = request.path.substr(root.size());
    if (request.method == "GET")
      return name == "state" ? session_.state() : asset(name.empty() ? "app.html" : name);
    if (request.method != "POST" || request.is_multipart_form_data())
      return Reply::refusal(405, "The app does not take this kind of request.");
    if (!is_one_of(name, "upload load ask await cancel quit"))
      return Reply::refusal(404, "There is nothing at this address.");
    return std::nullopt;
  }

  Reply post(const Request& request, const Session::Body& body) {
    const std::string name = request.path.substr(root.size());
    if (name == "upload") {
      return session_.upload(request.get_param_value("name"), request.has_param("first"),
                             announced_bytes(request), body);
    }
    std::string text;
    if (announced_bytes(request) > kLargestRequest || !body([&](std::string_view piece) {
          return text.append(piece).size() <= kLargestRequest;
        })) {
      return Reply::refusal(413,
                            fmt::format("A request may have {} MB.", kLargestRequest / kMegabyte));
    }
    // Copying a value recurses, so one that nests too deep is dropped while it is read.
    bool too_deep = false;
    const auto shallow = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
      too_deep = too_deep || depth > static_cast<int>(limits::kNesting);
      return !too_deep;
    };
    const Json asked = Json::parse(text, shallow, false);
    if (too_deep || !asked.is_object())
      return Reply::refusal(400, "The request must be a JSON object.");
    if (name == "ask") return session_.ask(asked);
    if (name == "load") return session_.load(asked);
    if (name == "quit") {
      quitting = true;
      return Reply::json(Json::object());
    }
    const auto job = asked.find("job");
    if (job == asked.end() || !job->is_number_unsigned()) return Reply::refusal(400, "Name a job.");
    Jobs& jobs = asked.value("of", Json()) == "load" ? session_.loads() : session_.questions();
    if (name == "await") return jobs.await(*job);
    jobs.cancel(*job);
    return Reply::json(Json::object());
  }

  Session& session_;
  httplib::Server http_;
  int socket_ = -1;
  std::thread listener_;
};

Server::Server(Session& session, int port) : routes_(std::make_unique<Routes>(session, port)) {}

Server::~Server() = default;

std::string Server::address() const {
  return fmt::format("http://{}:{}{}", kLoopback, routes_->port, routes_->root);
}

bool Server::quitting() const {
  return routes_->quitting;
}

}  // namespace tiecast::app
