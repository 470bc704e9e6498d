// The part of Telegram's script that the page uses. The demo has a stand-in for it.

export interface WebApp {
  /** Empty outside Telegram. */
  initData: string;
  initDataUnsafe: { user?: { language_code?: string } };
  colorScheme: "light" | "dark";
  /** Absent in scripts before 8.0. */
  isActive?: boolean;
  isVersionAtLeast(version: string): boolean;
  onEvent(name: "themeChanged" | "activated" | "deactivated", listener: () => void): void;
  ready(): void;
  expand(): void;
  close(): void;
  disableVerticalSwipes(): void;
  BackButton: { show(): void; hide(): void; onClick(listener: () => void): void };
  HapticFeedback: {
    impactOccurred(style: "light" | "medium"): void;
    notificationOccurred(type: "error" | "success" | "warning"): void;
    selectionChanged(): void;
  };
}

declare global {
  interface Window {
    Telegram?: { WebApp: WebApp };
  }
}
