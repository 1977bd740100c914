// An independent referee for Bastion and its kin: plain exhaustive search, no cleverness.
//
//   c++ -O2 -std=c++17 -o referee referee.cpp     (referee.py does this)
//   referee MODE GAME FIRST LAST [NODE_LIMIT]     one line a deal: number verdict nodes moves
//   referee MODE GAME - COUNT [NODE_LIMIT]        the same for COUNT positions on standard input,
//                                                 each ten columns then the cells: "JD9S - 2D ... 2H6H"
//
// GAME is the number of cells, then of cards dealt to them: 2,2 for Bastion, 0,0 for Fortress and
// 1,0 for Ten by One. Deals are the Microsoft shuffle, as PySolFC deals "ms<number>".
// MODE  win    best-first search; a card that fits its foundation goes there at once
//       plain  the same search with no shortcut at all, to check that one
//       par    A* for the fewest single-card moves, the 52 to the foundations included
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <queue>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>
using namespace std;

// A card is suit * 16 + rank (1..13), so neighbours in a suit differ by one and nothing wraps.
struct Position {
  array<string, 10> column;
  string cells;
  array<int, 4> home{};
};
static size_t cell_count, dealt_to_cells;
static bool collect_at_once;

static bool fits_home(const Position& p, char c) { return p.home[c >> 4] + 1 == (c & 15); }

static void collect(Position& p) {
  for (bool moved = true; moved;) {
    moved = false;
    for (auto& col : p.column)
      while (!col.empty() && fits_home(p, col.back())) {
        p.home[col.back() >> 4]++;
        col.pop_back();
        moved = true;
      }
    for (size_t i = p.cells.size(); i--;)
      if (fits_home(p, p.cells[i])) {
        p.home[p.cells[i] >> 4]++;
        p.cells.erase(i, 1);
        moved = true;
      }
  }
}

static string pack(Position p) {
  sort(p.column.begin(), p.column.end());
  sort(p.cells.begin(), p.cells.end());
  string key;
  for (int h : p.home) key += char(h);
  for (auto& col : p.column) key += col, key += '\0';
  return key + p.cells;
}

static Position unpack(const string& key) {
  Position p;
  size_t at = 0;
  for (int& h : p.home) h = key[at++];
  for (auto& col : p.column) {
    while (key[at]) col += key[at++];
    at++;
  }
  p.cells = key.substr(at);
  return p;
}

static Position deal(uint32_t seed) {
  vector<char> deck;
  for (int rank = 1; rank <= 13; rank++)
    for (int suit = 0; suit < 4; suit++) deck.push_back(char(suit * 16 + rank));
  Position p;
  for (int i = 0; i < 52; i++) {
    seed = seed * 214013u + 2531011u;
    swap(deck[((seed >> 16) & 0x7fff) % deck.size()], deck.back());
    (i + dealt_to_cells >= 52 ? p.cells : p.column[i % 10]) += deck.back();
    deck.pop_back();
  }
  return p;
}

static Position read_position() {
  Position p;
  p.home = {13, 13, 13, 13};
  for (int pile = 0; pile < 11; pile++) {
    string word;
    cin >> word;
    for (size_t i = 0; i + 1 < word.size(); i += 2) {
      int rank = string("_A23456789TJQK").find(word[i]), suit = string("CDHS").find(word[i + 1]);
      (pile < 10 ? p.column[pile] : p.cells) += char(suit * 16 + rank);
      p.home[suit]--;
    }
  }
  return p;
}

template <class Visit>
static void each_successor(const Position& p, Visit visit) {
  for (size_t from = 0; from < 10 + p.cells.size(); from++) {
    if (from < 10 && p.column[from].empty()) continue;
    Position lifted = p;
    char card = from < 10 ? p.column[from].back() : p.cells[from - 10];
    if (from < 10) lifted.column[from].pop_back();
    else lifted.cells.erase(from - 10, 1);
    if (fits_home(p, card)) { Position q = lifted; q.home[card >> 4]++; visit(q); }
    bool tried_empty = false;
    for (size_t to = 0; to < 10; to++) {
      const string& col = p.column[to];
      if (to == from || (col.empty() ? tried_empty : abs(col.back() - card) != 1)) continue;
      tried_empty |= col.empty();
      Position q = lifted; q.column[to] += card; visit(q);
    }
    if (from < 10 && p.cells.size() < cell_count) { Position q = lifted; q.cells += card; visit(q); }
  }
}

static int cards_left(const Position& p) { return 52 - p.home[0] - p.home[1] - p.home[2] - p.home[3]; }

// Cards above a lower card of their own suit: each must move at least once before it goes home.
static int blockers(const Position& p) {
  int n = 0;
  for (auto& col : p.column) {
    array<int, 4> lowest{99, 99, 99, 99};
    for (char c : col) {
      if ((c & 15) > lowest[c >> 4]) n++;
      else lowest[c >> 4] = c & 15;
    }
  }
  return n;
}

static int disorder(const Position& p) {
  int n = 2 * cards_left(p) + 2 * int(p.cells.size());
  for (auto& col : p.column) {
    n += col.empty() ? 0 : 4;
    for (size_t i = 1; i < col.size(); i++) n += abs(col[i] - col[i - 1]) == 1 ? 0 : 3;
  }
  return n;
}

int main(int argc, char** argv) {
  if (argc < 5 || sscanf(argv[2], "%zu,%zu", &cell_count, &dealt_to_cells) != 2) {
    fputs("usage: referee win|plain|par CELLS,DEALT FIRST LAST [NODE_LIMIT]\n", stderr);
    return 2;
  }
  const string mode = argv[1];
  const bool par = mode == "par";
  collect_at_once = mode != "plain";
  const size_t limit = argc > 5 ? atol(argv[5]) : 5000000;
  const bool from_input = string(argv[3]) == "-";
  for (long number = from_input ? 1 : atol(argv[3]); number <= atol(argv[4]); number++) {
    using Entry = tuple<int, int, size_t, const string*>;  // -priority, depth, age, position
    unordered_map<string, int> depth;
    priority_queue<Entry> open;
    auto push = [&](Position& p, int d) {
      if (collect_at_once) collect(p);
      auto [it, fresh] = depth.emplace(pack(p), d);
      if (!fresh && !(par && d < it->second)) return;
      it->second = d;
      open.emplace(par ? -(d + blockers(p)) : -disorder(p), d, depth.size(), &it->first);
    };
    Position start = from_input ? read_position() : deal(number);
    push(start, 0);
    const char* verdict = "impossible";
    int moves = 0;
    while (!open.empty()) {
      auto [_, d, age, key] = open.top();
      open.pop();
      if (d > depth[*key]) continue;
      Position p = unpack(*key);
      if (!cards_left(p)) { verdict = "winnable", moves = d + (collect_at_once ? 52 : 0); break; }
      if (depth.size() > limit) { verdict = "unknown"; break; }
      each_successor(p, [&, next = d + 1](Position& q) { push(q, next); });
    }
    printf("%ld %s %zu %d\n", number, verdict, depth.size(), moves);
    fflush(stdout);
  }
}
