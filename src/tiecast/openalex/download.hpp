#pragma once

#include "tiecast/openalex/client.hpp"
#include "tiecast/openalex/journal.hpp"

namespace tiecast::openalex {

/// What is left to download.
struct Estimate {
  std::uint64_t works = 0;
  std::uint64_t calls = 0;
  std::uint64_t credits = 0;

  void add(const List& list, std::uint64_t count);
};

std::uint64_t count_works(const List& list, Client& client);

/// Says what the works that are `described` will cost, and whether today's budget covers it.
Message cost_note(const Estimate& estimate, std::string_view described, const Client& client);

/// Adds the lists to the journal, from wherever it stands. A list that an earlier run left short is
/// gone through again, unless `accept_short`. That also lets a list of authors stay cut if the call
/// for it fails. Returns how many works OpenAlex counted and did not give.
std::uint64_t download(const std::vector<List>& lists, std::string_view described,
                       bool accept_short, Client& client, Journal& journal, const Context& context);

}  // namespace tiecast::openalex
