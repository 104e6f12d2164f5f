name: A locker takes four sheets, and gives them back
steps:
- ghost: Locker
- use: SteelSheet
  count: 10
- expect: it
  is: Locker
- expect: builder
  holds: {Steel: 6}

- use: Screwdriver
- expect: floor
  holds: {Steel: 4}
