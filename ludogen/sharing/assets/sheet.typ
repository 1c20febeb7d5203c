#let sheet = json(bytes(sys.inputs.sheet))
#let picture(svg, ..size) = image(bytes(svg), format: "svg", ..size)
#let passage(each) = {
  each.text
  if each.bullets.len() > 0 { list(..each.bullets.map(passage)) }
}
#let illustration(each) = grid.cell(colspan: each.pictures.len(), breakable: false, {
  grid(columns: (1fr,) * each.pictures.len(), gutter: 5mm, ..each.pictures.map(svg => picture(svg, width: 100%)))
  v(-2mm)
  text(9pt, each.caption)
})
// A pair of pictures that does not fit in what is left of a row starts the next.
#let illustrations(figures, columns: 3) = {
  let (cells, left) = ((), columns)
  for each in figures {
    if each.pictures.len() > left {
      cells += ([],) * left
      left = columns
    }
    cells.push(illustration(each))
    left -= each.pictures.len()
  }
  grid(columns: (1fr,) * columns, gutter: 5mm, ..cells)
}

// With no date, the same game gives the same file.
#set document(title: sheet.rules.title, date: none)
#set page(paper: sheet.paper, margin: 16mm)
#set text(10.5pt)
#show heading.where(level: 1): set text(22pt)

#heading(sheet.rules.title)
#for section in sheet.rules.sections {
  heading(level: 2, section.title)
  for each in section.passages { block(passage(each)) }
}
#sheet.needed

#if sheet.figures.len() > 0 {
  heading(level: 2)[In pictures]
  illustrations(sheet.figures)
}

#for leaf in sheet.leaves {
  page(margin: 10mm, {
    text(9pt, leaf.heading)
    align(center, picture(leaf.picture, width: leaf.width * 1mm, height: leaf.height * 1mm))
  })
}
