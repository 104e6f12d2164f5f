## Text for content whose own locale lacks these messages.

station-examine-making = It is making: { $item }.
station-examine-store = { $store }: { $amount }.
