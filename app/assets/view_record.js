// How well the forecast would have worked in past years, from `evaluate`.

import { fold, noteList, section, viewHead } from "./controls.js";
import { bar, fill, html } from "./dom.js";
import { downloadMenu } from "./downloads.js";
import { ask } from "./server.js";
import { dataTable } from "./tables.js";
import { awaited } from "./waiting.js";
import { counted, percent } from "./words.js";

/**
 * `evaluate` gives no interval where there are too few new links.
 * @param {Row} summary
 */
function tooFew({ results }) {
  return !results[0].intervals["recall@10"];
}

/**
 * The last year that the model's own back-test saw. It leaves out a year that is not complete.
 * @param {Data} data
 */
function lastTrainingYear({ notes }) {
  const first = /^Back-test on (\d{4})/m.exec(notes.join("\n"))?.[1];
  return first ? Number(first) - 1 : undefined;
}

/** @param {number | undefined} year */
function trialFrom(year) {
  return {
    command: "evaluate",
    arguments: year === undefined ? undefined : { "split-year": String(year) },
  };
}

/**
 * @param {Row} summary
 * @param {number} horizon
 */
function periodOf({ split }, horizon) {
  const year = Number(split.splits[0].name);
  return split.kind === "year" ? { year, end: year + horizon } : undefined;
}

/**
 * @param {Row} summary
 * @param {number} horizon
 * @param {boolean} latest
 */
function recallBars(summary, horizon, latest) {
  const [ours, simple] = summary.results;
  const period = periodOf(summary, horizon);
  const line = (
    /** @type {string} */ label,
    /** @type {Row} */ result,
    /** @type {string} */ look,
  ) => [
    html("dt", {}, label),
    html("dd", {}, bar(result["recall@10"], look), html("b", {}, percent(result["recall@10"]))),
  ];
  return html(
    "div",
    { class: "period" },
    html(
      "div",
      {},
      html("h3", {}, period ? `Lists made in ${period.year}` : "Hidden links"),
      html(
        "span",
        { class: "hint" },
        `${period ? `Checked up to ${period.end}, on ` : ""}${counted(summary.split.test_links, "new pair")}`,
      ),
    ),
    tooFew(summary) && !latest
      ? html("p", { class: "hint" }, "That is too few to judge by.")
      : html(
          "dl",
          {},
          line("tiecast", ours, ""),
          line("Shared co-authors alone", simple, "plain"),
          line("Guessing", summary.chance, "plain"),
        ),
  );
}

/**
 * @param {Row} summary
 * @param {number} horizon
 */
function findings(summary, horizon) {
  const {
    split,
    chance,
    results: [ours, simple],
  } = summary;
  const period = periodOf(summary, horizon);
  const interval = ours.intervals["recall@10"];
  const fact = (/** @type {string} */ figure, /** @type {string} */ words) =>
    html("div", {}, html("b", {}, figure), html("span", {}, words));
  const hits = (/** @type {Row} */ result) => Math.round(100 * result["p@100"]);
  const newcomers = split.set_aside.newcomer;
  return [
    html(
      "p",
      {},
      period
        ? `tiecast was shown only the papers up to ${period.year}. Its lists were then compared with who really began to write together by ${period.end}.`
        : "These files have no years, so some of the links were hidden, and tiecast had to find them again. Future links are far harder to find.",
    ),
    tooFew(summary) &&
      html(
        "p",
        { class: "failure" },
        `Only ${counted(split.test_links, "new pair")} could be checked, so these figures may be far off.`,
      ),
    html(
      "div",
      { class: "facts wordy" },
      fact(
        percent(ours["recall@10"]),
        `of a person's new co-authors, among those already in the data, were in their ten suggestions${
          interval
            ? ` (the margin runs from ${percent(interval[0])} to ${percent(interval[1])})`
            : ""
        }.`,
      ),
      fact(
        `${hits(ours)} of 100`,
        `of the likeliest pairs came true. Shared co-authors alone found ${hits(simple)}, and among all pairs it was 1 in ${Math.round(
          1 / chance.ap,
        ).toLocaleString("en")}.`,
      ),
      newcomers > 0 &&
        fact(
          percent(newcomers / (newcomers + split.test_links + split.set_aside.unlinked)),
          "of all new pairs had someone who was not yet in the data. No list can hold those, and the other figures leave them out.",
        ),
    ),
  ];
}

/** @param {Row[]} bins */
function promises(bins) {
  const bound = (/** @type {number} */ share) => percent(share).replace(".0%", "%");
  return section(
    "Can the chances be taken at their word?",
    html(
      "p",
      {},
      "If they can, the last two columns are close. Rows with few pairs will differ by luck.",
    ),
    dataTable(
      [
        {
          title: "Pairs given a chance of",
          key: "from",
          show: ({ from, to }) =>
            from === 0 ? `under ${bound(to)}` : `${bound(from)} to ${bound(to)}`,
        },
        { title: "Pairs", key: "pairs", number: true },
        { title: "Expected to come true", key: "expected", number: true },
        { title: "Came true", key: "came", number: true },
      ],
      bins
        .map((bin) => ({
          ...bin,
          expected: Number(
            (bin.pairs * bin.mean_chance).toFixed(bin.pairs * bin.mean_chance < 10 ? 1 : 0),
          ),
          came: Math.round(bin.pairs * bin.share_true),
        }))
        .reverse(),
    ),
  );
}

/** @type {View} */
export function recordView(data) {
  const tools = html("div");
  const head = viewHead(
    "How well would this have worked?",
    "A forecast is worth what it gets right. This tests it on your own data's past.",
    tools,
  );
  if (data.saved) {
    return [
      head,
      awaited("Reading the model", async (watch) => {
        const { summary } = await ask({ command: "predict", arguments: { top: "100" } }, watch);
        return [
          html("p", {}, summary.back_test ?? "This model holds no test of itself."),
          html("p", { class: "empty" }, "Open the exports themselves for the whole test."),
        ];
      }),
    ];
  }
  const { horizon } = data;
  return [
    head,
    awaited("Testing on past years", async (watch) => {
      const question = trialFrom(lastTrainingYear(data));
      const { summary, notes } = await ask(question, watch);
      const { calibration } = summary.results[0];
      fill(
        tools,
        downloadMenu(question, "track-record", {
          page: true,
          figures: {
            methods: "Methods",
            "precision-recall": "Precision and recall",
            ...(calibration && { calibration: "Chances" }),
          },
        }),
      );
      // An earlier test needs a past of its own.
      const papersUpTo = (/** @type {number} */ last) =>
        data.years.reduce((sum, [year, papers]) => sum + (year <= last ? papers : 0), 0);
      const latest = periodOf(summary, horizon)?.year;
      const earlier = latest
        ? [latest - horizon, latest - 2 * horizon].filter((year) => papersUpTo(year) >= 100)
        : [];
      return [
        findings(summary, horizon),
        section(
          "New co-authors found among ten suggestions",
          recallBars(summary, horizon, true),
          earlier.map((year) =>
            awaited(`Testing from ${year}`, async (own) =>
              recallBars((await ask(trialFrom(year), own)).summary, horizon, false),
            ),
          ),
        ),
        calibration && promises(calibration),
        fold(
          "Notes on this test",
          html("p", { class: "hint" }, "“Shared co-authors alone” is the Adamic-Adar index."),
          noteList(notes),
        ),
      ];
    }),
  ];
}
