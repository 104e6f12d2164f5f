## Text for content whose own locale lacks these messages.

station-examine-making = It is making: { $item }.
station-examine-store = { $store }: { $amount }.
harvest-examine-left = { $count ->
    [0] It is growing back.
    [one] It can be harvested once.
   *[other] It can be harvested { $count } times.
}
