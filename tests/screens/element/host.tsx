// The least that Element Web's interface needs around it. Every address is on loopback.
import "matrix-js-sdk/src/browser-index";
import React from "react";
import ReactDOM from "react-dom";
import { setLanguage } from "matrix-react-sdk/src/languageHandler";
import "matrix-react-sdk/src/settings/SettingsStore";
import PlatformPeg from "matrix-react-sdk/src/PlatformPeg";
import SdkConfig from "matrix-react-sdk/src/SdkConfig";
import { setTheme } from "matrix-react-sdk/src/theme";
import BasePlatform from "matrix-react-sdk/src/BasePlatform";

const NOWHERE = `${location.origin}/none`;
const FEATURES_OFF = ["voip", "identityServer", "feedback", "urlPreviews", "locationSharing"];

const config: any = {
  brand: "Element",
  disable_guests: true,
  disable_custom_urls: true,
  help_url: NOWHERE,
  help_encryption_url: NOWHERE,
  integrations_ui_url: null,
  integrations_rest_url: null,
  jitsi: { preferred_domain: "127.0.0.1" },
  element_call: { url: NOWHERE },
  desktop_builds: { available: false },
  room_directory: { servers: [] },
  features: { feature_release_announcement: false },
  setting_defaults: {
    ...Object.fromEntries(FEATURES_OFF.map((each) => [`UIFeature.${each}`, false])),
    "FTUE.userOnboardingButton": false,
    useBundledEmojiFont: false,
  },
  validated_server_config: { hsUrl: location.origin, hsName: "localhost", isUrl: "", isDefault: true },
};

class Platform extends BasePlatform {
  getConfig = async () => config;
  getAppVersion = async () => "screens";
  getDefaultDeviceDisplayName = () => "Element";
  getHumanReadableName = () => "Web Platform";
  reload = () => location.reload();
}

async function start() {
  PlatformPeg.set(new Platform());
  SdkConfig.put(config);
  await setLanguage(["en"]);
  await setTheme("light");
  const { default: MatrixChat } = await import("matrix-react-sdk/src/components/structures/MatrixChat");
  const props = { realQueryParams: {}, startingFragmentQueryParams: {}, onNewScreen() {}, onTokenLoginCompleted() {} };
  (window as any).matrixChat = ReactDOM.render(
    <MatrixChat config={SdkConfig.get()} initialScreenAfterLogin={{ screen: "login" }} {...props} />,
    document.getElementById("matrixchat"),
  );
}

start();
