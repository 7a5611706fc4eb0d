import { createServer } from "node:http";
import { onTestFinished } from "vitest";

export const token = "1234~invented-for-these-tests";

const tokenOwner = { id: 900, display_name: "Tess Teacher" };
const colleagueId = 901;
const defaults = {
  ...{ id: 7, course_id: 3, name: "Double", published: true, due_at: "2027-02-10T23:59:59Z", lock_at: null },
  ...{ points_possible: 20, grading_type: "points", submission_types: ["online_upload", "online_text_entry"] },
  ...{ post_manually: false, grade_group_students_individually: false, moderated_grading: false },
};
const ungraded = { score: null, points_deducted: null, grader_id: null, graded_at: null, posted_at: null };
const noStatus = { late_policy_status: null, seconds_late_override: null };

const refusal = (status, message, headers = {}) => ({ status, headers, body: { errors: [{ message }] } });
const unauthorized = (message) => refusal(401, message, { "www-authenticate": 'Bearer realm="canvas-lms"' });
const notFound = refusal(404, "The specified resource does not exist.");
const notAllowed = refusal(401, "user not authorized to perform that action");
const invalid = refusal(400, "invalid");
const emptyBucket = { "content-type": "text/plain; charset=utf-8", "x-rate-limit-remaining": "0.0" };
const faults = {
  "throttle-403": { status: 403, headers: emptyBucket, body: "403 Forbidden (Rate Limit Exceeded)\n" },
  "throttle-429": { status: 429, headers: emptyBucket, body: "429 Too Many Requests (Rate Limit Exceeded)\n" },
  fail: refusal(500, "An error occurred."),
};

const iso = (time) => (time ? new Date(time).toISOString().replace(/\.\d+Z$/, "Z") : null);
const stringIds = (key, value) => (/(^|_)id$/.test(key) && Number.isInteger(value) ? String(value) : value);
const entities = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"', "&#39;": "'", "&nbsp;": "\u00a0" };
const textOf = (html) => html.replace(/<\/?[a-z][^>]*>/gi, "").replace(/&#?\w+;/g, (name) => entities[name] ?? name);

function parametersOf(request, text) {
  if (request.headers["content-type"]?.includes("json")) return JSON.parse(text || "{}");
  const parameters = { submission: {}, comment: {} };
  for (const [key, value] of new URLSearchParams(text)) {
    const [, outer, inner] = key.match(/^(submission|comment)\[(\w+)\]$/) ?? [];
    if (outer) parameters[outer][inner] = value;
  }
  return parameters;
}

/** A stand-in for one assignment in Canvas. Give a student `grader_id: null` for a score from the missing policy. */
export async function canvasWith({ assignment: overrides = {}, students, percentPerDay = 0, pageSize = 2 }) {
  const assignment = { ...defaults, group_category_id: students.some((s) => s.group) ? 5 : null, ...overrides };
  const home = `/courses/${assignment.course_id}/assignments/${assignment.id}`;
  const files = [];
  let lastCommentId = 7000;
  // Canvas has a clock of its own here, so that who is missing does not depend on the day the tests run.
  let clock = Date.parse("2027-03-01T00:00:00Z");
  const now = () => {
    clock += 1000;
    return iso(clock);
  };

  const submission = (id) => states.find((s) => String(s.id) === String(id));
  const groupOf = (s) => (s.group ? states.filter((other) => other.group?.id === s.group.id) : [s]);
  const gradedWith = (s) => (assignment.grade_group_students_individually ? [s] : groupOf(s));
  const dueOf = (s) => iso(s.due === undefined ? assignment.due_at : s.due);
  const enteredScore = (s) => (s.score === null ? null : s.score + (s.points_deducted ?? 0));
  const anonymous = () => Boolean(assignment.anonymous_grading) && states.some((s) => !s.posted_at);

  function lateness(s, attempt = s.attempts.at(-1)) {
    const status = s.late_policy_status;
    const overdue = dueOf(s)
      ? Math.floor(((attempt ? Date.parse(attempt.at) : clock) - Date.parse(dueOf(s))) / 1000)
      : 0;
    return {
      seconds_late: status === "late" ? (s.seconds_late_override ?? 0) : Math.max(0, overdue),
      late: !s.excused && (status ? status === "late" : Boolean(attempt) && overdue > 0),
      missing: !s.excused && (status ? status === "missing" : !attempt && !s.grader_id && overdue > 0),
    };
  }

  function applyLatePolicy(s, entered) {
    const { late, seconds_late } = lateness(s);
    const percent = assignment.grading_type === "pass_fail" ? 0 : percentPerDay * Math.ceil(seconds_late / 86400);
    const penalty = Math.min((assignment.points_possible * percent) / 100, Math.max(entered ?? 0, 0));
    s.points_deducted = late ? Math.round(penalty * 100) / 100 : null;
    s.score = entered === null ? null : entered - (s.points_deducted ?? 0);
  }

  function setScore(s, score, grader_id) {
    Object.assign(s, { grader_id, excused: false });
    applyLatePolicy(s, score);
    if (score === null) return;
    Object.assign(s, { graded_at: now(), grade_matches_current_submission: true });
    if (!assignment.post_manually) s.posted_at ??= s.graded_at;
  }

  function grade(s, score, grader) {
    for (const member of gradedWith(s)) if (member === s || !member.excused) setScore(member, score, grader);
  }

  function handIn(id, attempt) {
    clock = Math.max(clock, Date.parse(attempt.at));
    for (const s of groupOf(submission(id))) {
      s.earlier[s.attempts.length] = { ...s, earlier: undefined };
      s.attempts.push(attempt);
      Object.assign(s, noStatus, { grade_matches_current_submission: s.score === null });
      if (s.score === null) applyLatePolicy(s, null);
    }
  }

  const states = students.map(({ score = null, grader_id = colleagueId, attempts = [], ...student }) => {
    const s = { ...ungraded, ...noStatus, excused: null, grade_matches_current_submission: true, ...student };
    Object.assign(s, { attempts: [...attempts], comments: [], earlier: {} });
    Object.defineProperty(s, "entered_score", { enumerable: true, get: () => enteredScore(s) });
    if (s.excused)
      Object.assign(s, { grader_id, graded_at: now(), posted_at: assignment.post_manually ? null : now() });
    else if (score === null) applyLatePolicy(s, null);
    else setScore(s, score, grader_id);
    return s;
  });

  function attachmentJson(s, attempt, name) {
    const owner = groupOf(s)[0].id;
    const known = files.find((file) => file.owner === owner && file.attempt === attempt && file.name === name);
    if (!known) files.push({ id: 5001 + files.length, owner, attempt, name });
    const { id } = known ?? files.at(-1);
    const url = `${origin}/files/${id}/download?download_frd=1&verifier=v${id}`;
    const names = { display_name: name, filename: encodeURIComponent(name).replaceAll("%20", "+") };
    return { id, ...names, url, size: Buffer.byteLength(attempt.files[name]), "content-type": "text/plain" };
  }

  function attemptJson(live, number, include) {
    const s = number === live.attempts.length ? live : (live.earlier[number] ?? { ...live, ...ungraded, ...noStatus });
    const attempt = live.attempts[number - 1];
    const { score, points_deducted, grader_id, graded_at, posted_at, late_policy_status, excused } = s;
    const { grade_matches_current_submission } = s;
    const attachments = Object.keys(attempt?.files ?? {}).map((name) => attachmentJson(s, attempt, name));
    const graded = excused || (score !== null && grade_matches_current_submission);
    // Canvas records the group on a submission only once it is handed in, graded or commented on.
    const group = ((attempt || grader_id || s.comments.length > 0) && s.group) || { id: null, name: null };
    return {
      ...{ id: 1000 + states.indexOf(live), user_id: s.id, assignment_id: assignment.id, attempt: number || null },
      ...{ submitted_at: iso(attempt?.at), cached_due_date: dueOf(live), body: attempt?.body ?? null, url: null },
      ...{ score, grade: score?.toString() ?? null, points_deducted, grader_id, graded_at, posted_at, excused },
      ...{ entered_score: enteredScore(s), entered_grade: enteredScore(s)?.toString() ?? null },
      ...{ grade_matches_current_submission, late_policy_status, ...lateness({ ...s, due: live.due }, attempt) },
      submission_type: attempt ? (attempt.files ? "online_upload" : "online_text_entry") : null,
      workflow_state: graded ? "graded" : attempt ? "submitted" : "unsubmitted",
      attachments: attachments.length > 0 ? attachments : undefined,
      group: include.includes("group") ? group : undefined,
    };
  }

  function submissionJson(s, include) {
    // A student who handed in nothing still has one entry in the history.
    const numbers = s.attempts.length > 0 ? s.attempts.map((_, index) => index + 1) : [0];
    const extras = {
      user: anonymous() ? undefined : { id: s.id, name: s.name, sortable_name: s.name, short_name: s.name },
      submission_history: numbers.map((number) => attemptJson(s, number, include)),
      submission_comments: s.comments.map((entry) => ({ ...entry, comment: textOf(entry.comment) })),
      submission_html_comments: s.comments,
    };
    const asked = Object.entries(extras).filter(([key]) => include.includes(key));
    return { ...attemptJson(s, s.attempts.length, include), ...Object.fromEntries(asked) };
  }

  // Canvas saves the grade, the status and the comment in turn, so a refusal leaves the earlier ones in place.
  function update(s, { submission: change = {}, comment = {} }) {
    if (change.posted_grade != null) {
      if (assignment.moderated_grading && !assignment.grades_published) return notAllowed;
      const text = String(change.posted_grade);
      const score = Number.parseFloat(text) * (text.endsWith("%") ? assignment.points_possible / 100 : 1);
      grade(s, Number.isNaN(score) ? null : score, tokenOwner.id);
    }
    if ("late_policy_status" in change || "seconds_late_override" in change) {
      if (![undefined, null, "none", "late", "missing", "extended"].includes(change.late_policy_status)) return invalid;
      for (const member of gradedWith(s)) {
        const { late_policy_status: status = member.late_policy_status } = change;
        const seconds = status === "late" ? (change.seconds_late_override ?? member.seconds_late_override) : null;
        if (status !== member.late_policy_status)
          Object.assign(member, { graded_at: now() }, status && { excused: false });
        Object.assign(member, { late_policy_status: status, seconds_late_override: seconds && Number(seconds) });
        member.grader_id = tokenOwner.id;
        if (member.grade_matches_current_submission) applyLatePolicy(member, member.entered_score);
      }
    }
    const text = String(comment.text_comment ?? "").trim();
    const attempt = comment.attempt ? Number(comment.attempt) : null;
    for (const member of !text ? [] : /^(true|1|yes|on)$/.test(comment.group_comment) ? groupOf(s) : [s]) {
      if (attempt > Math.max(member.attempts.length, 1) || [...text].length > 65535) return invalid;
      const author = { author_id: tokenOwner.id, author_name: tokenOwner.display_name, author: tokenOwner };
      member.comments.push({ id: ++lastCommentId, comment: text, attempt, created_at: now(), ...author });
      if (!assignment.post_manually) member.posted_at ??= now();
    }
    return { body: submissionJson(s, ["submission_comments"]) };
  }

  function page(url, include) {
    const size = Math.min(pageSize, Number(url.searchParams.get("per_page")) || 10);
    const bookmark = (index) => `bookmark:${Buffer.from(`[${index}]`).toString("base64url")}`;
    const asked = url.searchParams.get("page") ?? bookmark(0);
    const start = [0, ...states.keys()].find((index) => bookmark(index) === asked);
    if (start === undefined) return refusal(400, "Invalid page");
    const links = { current: start, ...(start + size < states.length && { next: start + size }), first: 0 };
    const link = Object.entries(links).map(([rel, index]) => {
      url.searchParams.set("page", bookmark(index));
      return `<${url}>; rel="${rel}"`;
    });
    const shown = states.toSorted((a, b) => a.id - b.id).slice(start, start + size);
    return { headers: { link: link.join(",") }, body: shown.map((s) => submissionJson(s, include)) };
  }

  function answerCanvas(request, url, text) {
    const { authorization } = request.headers;
    if (authorization && authorization !== `Bearer ${token}`) return unauthorized("Invalid access token.");
    const file = files.find(({ id }) => url.pathname === `/files/${id}/download`);
    if (file && (authorization || url.searchParams.get("verifier") === `v${file.id}`))
      return { status: 302, headers: { location: `${filesOrigin}/stored/${file.id}?signature=s${file.id}` } };
    if (!authorization) return unauthorized("user authorization required");
    const route = `${request.method} ${url.pathname.replace(`/api/v1${home}`, "~")}`;
    const include = url.searchParams.getAll("include[]");
    const anonymity = { anonymous_grading: Boolean(assignment.anonymous_grading), anonymize_students: anonymous() };
    if (route === "GET ~") return { body: { html_url: canvas.url, ...anonymity, ...assignment } };
    if (route === "GET ~/submissions") return page(url, include);
    const s = submission(route.match(/^(?:GET|PUT) ~\/submissions\/(\d+)$/)?.[1]);
    if (!s) return notFound;
    return request.method === "PUT" ? update(s, parametersOf(request, text)) : { body: submissionJson(s, include) };
  }

  function answerFiles(request) {
    const file = files.find(({ id }) => request.url === `/stored/${id}?signature=s${id}`);
    return file ? { headers: { "content-type": "text/plain" }, body: file.attempt.files[file.name] } : notFound;
  }

  async function listen(name, answer) {
    const server = createServer(async (request, response) => {
      const chunks = await request.toArray().catch(() => undefined);
      if (!chunks) return;
      const { method, url: path, headers } = request;
      const entry = { server: name, method, path, authorization: headers.authorization };
      canvas.requests.push(entry);
      const order = await canvas.intercept?.(entry);
      const canned = typeof order === "string" ? faults[order] : order;
      const reply = canned ?? answer(request, new URL(path, origin), Buffer.concat(chunks).toString());
      if (order === "drop-after") return request.socket.destroy();
      const { status = 200, body = "" } = reply;
      const replacer = headers.accept?.includes("application/json+canvas-string-ids") ? stringIds : undefined;
      response.setHeader("content-type", "application/json; charset=utf-8");
      if (name === "canvas") response.setHeader("x-rate-limit-remaining", "600.0");
      response.writeHead(status, reply.headers);
      response.end(typeof body === "string" || ArrayBuffer.isView(body) ? body : JSON.stringify(body, replacer));
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => new Promise((resolve) => server.close(resolve).closeAllConnections()));
    return `http://127.0.0.1:${server.address().port}`;
  }

  const origin = await listen("canvas", answerCanvas);
  const filesOrigin = await listen("files", answerFiles);
  const gradeByHand = (id, score) => grade(submission(id), score, colleagueId);
  const canvas = { url: origin + home, submission, gradeByHand, handIn, requests: [], intercept: undefined };
  return canvas;
}
