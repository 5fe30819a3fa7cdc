<# The PDF's page, in Typst. The body calls the functions below, so changing one restyles all its
   uses. Formulas and tables are cut for 11 pt text, 450 pt wide. #>
#let accent = rgb("1F4E8C")
#let tint = rgb("F1F4F9")
#let fonts = ("New Computer Modern", "Libertinus Serif", "New Computer Modern Math")

#set document(date: none)
#set page(
  paper: "<< "us-letter" if paper == "letter" else "a4" >>",
  margin: 25mm,
<% if not fragment %>
  numbering: "1",
<% endif %>
)
#set text(font: fonts, size: 11pt, lang: "en", hyphenate: false)
#set par(leading: 0.62em, spacing: 0.95em)
#set list(indent: 0.6em, spacing: 0.75em, tight: false)
#set math.mat(delim: none, column-gap: 0.9em, row-gap: 0.3em)
#show math.equation: set text(font: ("New Computer Modern Math", ..fonts))
#show math.equation.where(block: true): set align(left)

#show title: set text(size: 18pt)
#show title: set block(below: 1em, sticky: true)
#show heading: set text(size: 11pt)
#show heading: set block(above: 1.4em, below: 0.9em)
#show heading.where(level: 1): set text(size: 12.5pt, fill: accent)
#show heading.where(level: 1): set block(above: 1.7em)
#show heading.where(level: 3): set text(weight: "regular", style: "italic")

// Text

#let lead-in = block.with(sticky: true)
#let stress = text.with(weight: "bold") // `strong` would make formulas bold too
#let typed = text.with(font: "DejaVu Sans Mono", size: 9pt, ligatures: false)
// A word that moves to the next line whole, and breaks only if that line is too short.
#let long(word) = {
  let letters = word.clusters().join(box())
  if word.len() < 400 { box(letters) } else { letters }
}
#let listing(..lines) = block(inset: (left: 1.5em), typed(lines.pos().join(linebreak())))
#let room(lines) = block(height: lines * 1.5em, breakable: true)
#let next-page() = pagebreak(weak: true)
#let next-leaf() = {
  { set page(numbering: none); pagebreak(weak: true, to: "odd") }
  counter(page).update(1)
}
#let next-sheet() = {
  pagebreak(weak: true)
  counter(page).update(1)
}

// Mathematics

#let bracket-height = 100% + 0.45em
#let (line-gap, matrix-gap) = (0.75em, 12pt)
#let unseen = hide
#let onward = math.class("normal", box(width: 2em))
#let blank = box(
  width: 2.9em, height: 1.5em, baseline: 0.5em, radius: 2pt, stroke: 0.5pt + luma(40%),
)
#let bounded = text.with(top-edge: "bounds", bottom-edge: "bounds")
#let tall(formula) = bounded($display(formula)$)
#let pivot(entry) = box(
  inset: (x: 2.4pt), outset: (y: 2.4pt), radius: 3pt, stroke: 0.7pt + accent, fill: tint,
  bounded($entry$),
)
#let beside(..rows) = h(1.5em) + {
  math.mat(align: left, row-gap: 0.45em, ..rows.pos().map(row => (math.display(row),)))
}

// The line down a column is drawn entry by entry. The line along a row hangs from an empty column.
#let pen = 0.6pt + accent
#let faded = text.with(fill: luma(42%))
#let down(entry, height) = math.cancel(faded(entry), angle: 0deg, length: height, stroke: pen)
#let across(row: 0, ..entries) = context {
  let rows = entries.pos()
  let width = measure(math.equation(block: true, math.mat(..entries))).width
  let stroke = box(place(dx: 0.75em, dy: -0.3em, line(length: width + 0.3em, stroke: pen)))
  h(-0.9em)
  math.mat(..entries.named(), ..rows.enumerate().map(((i, r)) => (if i == row { stroke }, ..r)))
}

#let indented = block.with(width: 100%, inset: (left: 1.5em), spacing: 1.1em)
// Each line comes with the space round it, and whether it stays on the page of the next.
#let chain(label: none, size: 1em, sticky: false, ..lines) = indented(sticky: sticky, {
  set text(size: size)
  for (i, (line, gap, stays)) in lines.pos().enumerate() {
    let last = i == lines.pos().len() - 1
    set math.equation(numbering: _ => text(size: 11pt, "(" + label + ")")) if last and label != none
    block(width: 100%, spacing: gap, sticky: stays, line)
  }
})

// Tables and figures

#let data(whole: true, size: 1em, widths, sides, header, footer, ..rows) = block(
  width: 100%, spacing: 1.2em, breakable: not whole, {
    set text(size: size)
    let rule(thickness) = table.hline(stroke: thickness)
    align(center, table(
      columns: widths.map(width => if width == auto { auto } else { width + 1.1em }),
      align: (x, y) => sides.at(x) + if y == 0 and header != () { bottom } else { horizon },
      inset: (x: 0.55em, y: 0.4em),
      stroke: none,
      rule(0.8pt),
      ..if header != () { (table.header(..header, rule(0.4pt)),) },
      ..rows.pos().flatten(),
      ..if footer != () { (rule(0.4pt), ..footer) },
      rule(0.8pt),
    ))
  },
)

#let drawing(svg, caption) = block(width: 100%, spacing: 1.4em, breakable: false, align(center, {
  image(svg, format: "svg")
  if caption != none { block(above: 0.7em, text(size: 10pt, caption)) }
}))

// Panels. A short one is kept `whole` on a page.

#let panel(name, whole: true, body, ..style) = block(
  width: 100%, inset: (x: 1em, y: 0.95em), spacing: 1.5em, breakable: not whole, ..style, {
    if name != none { lead-in(stress(fill: accent, name)) }
    body
  },
)
#let problem = panel.with(fill: tint, radius: 2pt)
#let answer = panel.with(stroke: 0.9pt + accent, radius: 2pt)
#let fold(name, whole: true, body) = {
  if name != none { lead-in(above: 1.3em, name) }
  body
}

<% if title and not fragment %>
#set document(title: << title >>)
#title()
<% endif %>
<< body >>
