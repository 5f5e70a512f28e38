#include "widgets/label/chain_actions.h"

#include "dataset/geometry/linking.h"

namespace chainlook {
namespace {

/// The chains that hold selected marks; with no selection, the only chain if there is just one.
std::vector<int> chosenChains(const Document& document) {
    std::set<int> chosen;
    for (const MarkPlace place : document.selection()) {
        chosen.insert(place.chain);
    }
    if (document.chains().size() == 1) {
        chosen.insert(0);
    }
    return {chosen.begin(), chosen.end()};
}

void reverse(Document& document) {
    Chains chains = document.chains();
    for (const int chain : chosenChains(document)) {
        std::ranges::reverse(chains[chain]);
    }
    Selection selection;
    for (const MarkPlace place : document.selection()) {
        selection.insert({place.chain, static_cast<int>(chains[place.chain].size()) - 1 - place.index});
    }
    document.edit("Reverse chain", std::move(chains), std::move(selection));
}

void split(Document& document) {
    const MarkPlace at = *document.selection().begin();
    Chains chains = document.chains();
    splitChain(chains, at);
    document.edit("Split chain", std::move(chains), {{at.chain + 1, 0}});
}

void join(Document& document) {
    const std::vector<int> chosen = chosenChains(document);
    Chains chains = document.chains();
    for (int joined = 1; joined < std::ssize(chosen); ++joined) {
        joinChains(chains, chosen.front(), chosen[joined] - joined + 1);
    }
    document.edit("Join chains", std::move(chains));
}

/// The place `step` away from the one selected mark, if the document has such a place.
std::optional<MarkPlace> placeBeside(const Document& document, MarkPlace step) {
    if (document.selection().size() != 1) {
        return std::nullopt;
    }
    const MarkPlace from = *document.selection().begin();
    const MarkPlace to{from.chain + step.chain, from.index + step.index};
    const bool exists = to.chain >= 0 && to.chain < std::ssize(document.chains()) && to.index >= 0 &&
                        to.index < std::ssize(document.chains()[from.chain]);
    return exists ? std::optional(to) : std::nullopt;
}

void addSwapAction(PhotoEditor& editor, const ActionSpec& spec, MarkPlace step) {
    const auto swap = [step, name = spec.text](Document& document) {
        const MarkPlace from = *document.selection().begin();
        const MarkPlace to = placeBeside(document, step).value_or(from);
        Chains chains = document.chains();
        if (step.chain != 0) {
            std::swap(chains[from.chain], chains[to.chain]);
        } else {
            std::swap(chains[from.chain][from.index], chains[to.chain][to.index]);
        }
        document.edit(name, std::move(chains), {to});
    };
    editor.addEditAction(spec, swap,
                         [step](const Document& document) { return placeBeside(document, step).has_value(); });
}

} // namespace

void addChainActions(PhotoEditor& editor) {
    editor.addEditAction(
        {Menu::Order, "Reverse chain", {Qt::Key_X}, "Count the selected mark's chain from its other end"}, reverse,
        [](const Document& d) { return !chosenChains(d).empty(); });
    editor.addEditAction({Menu::Order, "Split chain", {Qt::Key_S}, "Start a new chain at the selected mark"}, split,
                         [](const Document& d) { return placeBeside(d, {0, -1}).has_value(); });
    editor.addEditAction({Menu::Order, "Join chains", {Qt::Key_J}, "Join the chains of the selected marks"}, join,
                         [](const Document& d) { return chosenChains(d).size() > 1; });
    addSwapAction(editor,
                  {Menu::Order,
                   "Count mark earlier",
                   {Qt::Key_BracketLeft, Qt::Key_Comma},
                   "Swap the selected mark with the one before"},
                  {0, -1});
    addSwapAction(editor,
                  {Menu::Order,
                   "Count mark later",
                   {Qt::Key_BracketRight, Qt::Key_Period},
                   "Swap the selected mark with the next"},
                  {0, 1});
    addSwapAction(editor,
                  {Menu::Order,
                   "Count chain earlier",
                   {{"Ctrl+["}, {"Ctrl+,"}},
                   "Swap the selected mark's chain with the one before"},
                  {-1, 0});
    addSwapAction(
        editor,
        {Menu::Order, "Count chain later", {{"Ctrl+]"}, {"Ctrl+."}}, "Swap the selected mark's chain with the next"},
        {1, 0});
    editor.addEditAction({Menu::Order, "Link anew", {{"Ctrl+L"}}, "Work out the rows and their order again"},
                         [](Document& d) { d.edit("Link anew", linkChains(flatten(d.chains()))); });
}

} // namespace chainlook
