//! `modoki mcp`: the API over standard input and output, by way of the project's editor.

use std::io;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig, ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use tokio::sync::Mutex;

use super::builds::STREAMED;
use super::picture::DATA_URL;
use super::tools::{Tool, page_of};
use super::{Params, Reply, Request, http};
use crate::project::{Address, Claim};

/// Less than clients commonly wait for a tool.
const STARTING: Duration = Duration::from_secs(50);

const INSTRUCTIONS: &str = "Edits and plays a Modoki project. A scene is entities with traits \
    (components), named by GUID or by a unique name; paths are relative to the project. See what \
    there is with modoki_get_scene_state and modoki_list_traits, change it with \
    modoki_mutate_scene, try it with modoki_play_control (`step` runs ticks at once) and \
    modoki_render_scene, and keep it with modoki_save_all. Every change can be undone. \
    A modoki_build that is still `running` is followed with modoki_get_build_status.";

struct Bridge {
    root: PathBuf,
    tools: Vec<Tool>,
    /// The editor that it has started. That ends when its standard input closes.
    own_editor: Mutex<Option<Child>>,
}

/// Serves until the client hangs up.
pub(crate) fn serve(root: PathBuf) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let bridge = Bridge { root, tools: Tool::all(), own_editor: Mutex::new(None) };
        let service = bridge.serve(rmcp::transport::stdio()).await.map_err(io::Error::other)?;
        service.waiting().await.map(drop).map_err(io::Error::other)
    })
}

impl Bridge {
    async fn call(&self, tool: &Tool, mut params: Params) -> Result<Vec<ContentBlock>, String> {
        let page = params.remove("page").and_then(|it| it.as_u64()).unwrap_or(1);
        let request = tool.request(params)?;
        let reply = match STREAMED.contains(&&*request.route) {
            true => self.build(request).await,
            false => self.send(&request).await,
        };
        let Reply { status, mut body, .. } = reply.map_err(|error| error.to_string())?;
        if status != 200 || body["ok"] == false {
            // A build's `errors` say why it has failed.
            let causes =
                body["errors"].as_array().into_iter().flatten().filter_map(|it| it.as_str());
            let told = |error| causes.chain([error]).collect::<Vec<_>>().join("\n");
            return Err(body["error"].as_str().map_or_else(|| body.to_string(), told));
        }
        let url = body.as_object_mut().and_then(|body| body.remove("dataUrl"));
        let png = url.as_ref().and_then(|url| url.as_str()?.strip_prefix(DATA_URL));
        let text = ContentBlock::text(page_of(body, page as usize)?);
        Ok(png.map(|png| ContentBlock::image(png, "image/png")).into_iter().chain([text]).collect())
    }

    /// Starts a build, and gives its state at its end, or when a client would not wait longer.
    async fn build(&self, mut request: Request) -> io::Result<Reply> {
        let start = Instant::now();
        request.params.insert("stream".to_owned(), false.into());
        let mut reply = self.send(&request).await?;
        let status =
            Request { may_change: false, route: "build-status".into(), params: Params::new() };
        while reply.body["state"] == "running" && start.elapsed() < STARTING {
            tokio::time::sleep(Duration::from_millis(200)).await;
            reply = self.send(&status).await?;
        }
        Ok(reply)
    }

    /// An editor that is starting, or starting again with new code, is waited for.
    async fn send(&self, request: &Request) -> io::Result<Reply> {
        let start = Instant::now();
        while start.elapsed() < STARTING {
            if !Claim::is_held(&self.root) {
                self.start_editor().await?;
            } else if let Some(address) = Address::last_known(&self.root) {
                match http::send(&address, request).await {
                    Err(error) if error.kind() == io::ErrorKind::ConnectionRefused => {}
                    Ok(Reply { status: 503, .. }) => {}
                    outcome => return outcome,
                }
            }
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        Err(io::Error::other("the editor is still starting, or building the game; try again"))
    }

    async fn start_editor(&self) -> io::Result<()> {
        let mut own = self.own_editor.lock().await;
        match own.as_mut().map(Child::try_wait).transpose()? {
            Some(None) => Ok(()),
            Some(Some(status)) if !status.success() => {
                *own = None;
                Err(io::Error::other("the editor has failed; `modoki edit --headless` shows why"))
            }
            _ => {
                let mut command = Command::new(std::env::current_exe()?);
                command.arg("edit").arg(&self.root).args(["--headless", "--until-input-ends"]);
                *own = Some(command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?);
                Ok(())
            }
        }
    }
}

impl Drop for Bridge {
    /// So that the project is free when this program has ended.
    fn drop(&mut self) {
        if let Some(editor) = self.own_editor.get_mut() {
            drop(editor.stdin.take());
            let start = Instant::now();
            while matches!(editor.try_wait(), Ok(None)) && start.elapsed().as_secs() < 5 {
                std::thread::sleep(Duration::from_millis(20));
            }
        }
    }
}

impl ServerHandler for Bridge {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("modoki", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let describe = |tool: &Tool| {
            rmcp::model::Tool::new(tool.name.clone(), tool.description.clone(), tool.schema.clone())
                .with_annotations(ToolAnnotations::new().read_only(tool.is_read_only))
        };
        Ok(ListToolsResult::with_all_items(self.tools.iter().map(describe).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let unknown =
            || ErrorData::invalid_params(format!("there is no tool `{}`", request.name), None);
        let tool = self.tools.iter().find(|tool| tool.name == request.name).ok_or_else(unknown)?;
        let result = match self.call(tool, request.arguments.unwrap_or_default()).await {
            Ok(content) => CallToolResult::success(content),
            Err(message) => CallToolResult::error(vec![ContentBlock::text(message)]),
        };
        Ok(result.into())
    }
}
