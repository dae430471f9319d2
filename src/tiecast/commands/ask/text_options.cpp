#include "tiecast/commands/ask/text_options.hpp"

#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"
#include "tiecast/commands/input_options.hpp"

namespace tiecast {

OptionSpecs text_options(const std::string& what) {
  return {OptionSpec("text", takes::text(), what).repeated(),
          OptionSpec("text-file", takes::input(OptionType::other),
                     "The same, from a file of plain text")
              .repeated()};
}

bool gives_text(const Values& values) {
  return values.given("text") || values.given("text-file");
}

TextQuestion text_question_of(Call& call, Filtered what) {
  const Values& values = call.values;
  std::vector<Message> sources;
  int given = 0;
  for (const OptionSpec& spec : values.specs()) {
    if (spec.name != "text" && spec.name != "text-file" && spec.name != "queries") continue;
    sources.push_back(option(spec.name));
    given += values.given(spec.name) ? 1 : 0;
  }
  if (given != 1)
    throw UsageError(message("give {}{}.", given == 0 ? "a text, with " : "only one of ",
                             listed(sources, "or")));

  TextQuestion question{.filters = filters_of(call, what), .encoder = call.attached.encoder};
  const InputOptions input = input_of(call);
  if (values.given("queries"))
    question.texts = read_texts(values.text("queries"), input, call.context);
  for (std::string& text : values.texts("text")) {
    check_length(text, "the text");
    if (split_words(text).size() == 1 && is_one_of(content_extension(text), ".txt .pdf .doc .docx"))
      throw UsageError(message("{} takes the words themselves. For a file, use {}.", option("text"),
                               option("text-file")));
    question.texts.push_back({std::to_string(question.texts.size() + 1), std::move(text)});
  }
  for (const std::string& path : values.texts("text-file"))
    question.texts.push_back(read_text_file(path, input, call.context));
  return question;
}

}  // namespace tiecast
