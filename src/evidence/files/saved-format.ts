export const SAVED_FORMAT = "unstick-evidence";
export const SAVED_VERSION = 1;
