#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "app/session.hpp"

namespace tiecast::app {

/// Answers on the loopback address, from threads of its own, for as long as it exists.
class Server {
 public:
  /// Port 0 takes a free one. Throws InputError if it cannot listen.
  Server(Session& session, int port);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// With the token, without which every request is refused.
  [[nodiscard]] std::string address() const;
  /// Whether the user has pressed Quit.
  [[nodiscard]] bool quitting() const;

 private:
  class Routes;
  std::unique_ptr<Routes> routes_;
};

}  // namespace tiecast::app
